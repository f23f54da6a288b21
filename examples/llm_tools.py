import subprocess


def _skills(*arguments: str) -> str:
    done = subprocess.run(["skills", *arguments], capture_output=True, text=True, check=False)
    return done.stderr if done.returncode else done.stdout


def skill(name: str) -> str:
    """Load the instructions of a skill from <available_skills>."""
    return _skills("load", "--", name)


def skill_files(name: str) -> str:
    """List the files that come with a skill."""
    return _skills("load", "--files", "--", name) or "It has no other files."


def skill_file(name: str, file: str) -> str:
    """Read a file that a skill's instructions name, such as references/forms.md."""
    return _skills("load", "--", name, file)


def skill_search(query: str) -> str:
    """Find skills for a task that no listed skill matches. Describe the task in a few words."""
    return _skills("prompt-block", f"--for={query}") or "No skill has any of those words."
