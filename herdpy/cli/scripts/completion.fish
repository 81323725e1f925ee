# Save it as ~/.config/fish/completions/herdpy.fish, or: herdpy completion fish | source
function __herdpy_complete
    set -l word (commandline -ct)
    set -l flag (string match -r -- '^--[^=]*=' "$word"; or echo)
    set -l path (string replace -r -- '^--[^=]*=' '' "$word")
    set -l found (herdpy --complete (commandline -cp | string collect) 2>/dev/null)
    switch "$found[1]"
        case :files
            # A command that fish does not know gets files, with ~ and escapes understood.
            set found (complete --do-complete "__herdpy_takes_files $path")
        case :folders
            set found (__fish_complete_directories "$path")
    end
    for each in $found
        printf '%s%s\n' "$flag" $each
    end
end
complete -c herdpy -f -a '(__herdpy_complete)'
