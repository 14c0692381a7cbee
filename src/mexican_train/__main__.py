"""`python -m mexican_train`."""

from mexican_train.cli import main

if __name__ == "__main__":
    main()
