from herdpy.cli.main import main

main()
