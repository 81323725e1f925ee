# Read first: hand zsh back to the user's files, and run $HERDPY_JOB at the first prompt.
typeset -g __herdpy_job=$HERDPY_JOB
if (( ${+HERDPY_ZDOTDIR} )); then ZDOTDIR=$HERDPY_ZDOTDIR; else unset ZDOTDIR; fi
unset HERDPY_JOB HERDPY_ZDOTDIR
[[ -r ${ZDOTDIR-$HOME}/.zshenv ]] && source "${ZDOTDIR-$HOME}/.zshenv"

__herdpy_start() {
    local job=$__herdpy_job
    unset __herdpy_job
    precmd_functions=(${precmd_functions:#__herdpy_start})
    eval "$job"
}
precmd_functions+=(__herdpy_start)
