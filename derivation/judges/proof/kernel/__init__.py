"""All that `proved` rests on. Nothing here imports the search; docs/lemmas.md lists what is trusted."""
