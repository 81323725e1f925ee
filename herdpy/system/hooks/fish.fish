# Read after the user's configuration: run $HERDPY_JOB, with the job control that it would have at a prompt.
set -l job $HERDPY_JOB
set -e HERDPY_JOB
status job-control full
eval $job
status job-control interactive
