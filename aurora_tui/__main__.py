from aurora_tui.cli import main

main()
