"""`python -m interp_core` is the same as `sense-atlas`."""

from interp_core.frontends.cli import main

raise SystemExit(main())
