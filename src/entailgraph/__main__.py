from entailgraph.cli.main import main

main()
