# In ~/.bashrc: eval "$(herdpy completion bash)"
_herdpy() {
    local value rest
    COMPREPLY=()
    while IFS=$'\t' read -r value rest; do
        case $value in
            :files) compopt -o default 2>/dev/null ;;
            :folders) compopt -o dirnames 2>/dev/null ;;
            *) COMPREPLY+=("$value") ;;
        esac
    done < <(herdpy --complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}
complete -F _herdpy herdpy
