import subprocess


def skill(name: str) -> str:
    """Load the instructions of a skill from <available_skills>."""
    done = subprocess.run(["skills", "load", "--", name], capture_output=True, text=True, check=False)
    return done.stdout or done.stderr
