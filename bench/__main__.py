from missmark.cli.main import main

main()
