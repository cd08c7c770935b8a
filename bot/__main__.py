"""`python -m bot`, the same as `calledshot`."""

from bot.cli import main

raise SystemExit(main())
