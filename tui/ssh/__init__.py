"""The SSH server: one process, and one app for each connection."""

import warnings

# On import, asyncssh mentions key types that cryptography is retiring. A host can do nothing.
warnings.filterwarnings("ignore", message=".* deprecated", module="asyncssh")
