"""`python -m docclust`."""

from docclust.cli import main

if __name__ == "__main__":
    main()
