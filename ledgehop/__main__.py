from ledgehop.cli import main

main()
