# Read after the user's configuration: run $HERDPY_JOB as if it were entered at the first prompt.
set -g __herdpy_job $HERDPY_JOB
set -e HERDPY_JOB

function __herdpy_start --on-event fish_prompt
    functions -e __herdpy_start
    status job-control full
    eval $__herdpy_job
    status job-control interactive
    set -e __herdpy_job
end
