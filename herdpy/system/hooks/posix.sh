# Read as $ENV: read the user's own, then run $HERDPY_JOB.
__herdpy_job=$HERDPY_JOB
ENV=$HERDPY_ENV
unset HERDPY_JOB HERDPY_ENV
if [ -r "$ENV" ]; then . "$ENV"; else unset ENV; fi
eval "unset __herdpy_job; $__herdpy_job"
