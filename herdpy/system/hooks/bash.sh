# Read in place of ~/.bashrc: read the user's files, then run $HERDPY_JOB at the first prompt.
__herdpy_job=$HERDPY_JOB
__herdpy_login=$HERDPY_LOGIN
unset HERDPY_JOB HERDPY_LOGIN
if [ -n "$__herdpy_login" ]; then
    [ -r /etc/profile ] && . /etc/profile
    for __herdpy_file in ~/.bash_profile ~/.bash_login ~/.profile; do
        [ -r "$__herdpy_file" ] && { . "$__herdpy_file"; break; }
    done
elif [ -r ~/.bashrc ]; then
    . ~/.bashrc
fi
unset __herdpy_login __herdpy_file

__herdpy_start() {
    local job=$__herdpy_job
    __herdpy_job=
    PROMPT_COMMAND=${PROMPT_COMMAND/$'\n'__herdpy_start/}
    eval "$job"
}
# Last, so that the likes of direnv have set up the environment.
PROMPT_COMMAND=${PROMPT_COMMAND-}$'\n'__herdpy_start
