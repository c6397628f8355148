"""Check this machine, and say how to mend what is wrong. Nothing is changed."""

from collections.abc import Iterator

from capt_gui.audio.devices import AudioBackend
from capt_gui.errors import CaptError
from capt_gui.jobs import Progress, no_progress
from capt_gui.modelset import library
from capt_gui.modelset.checks import check_model_set
from capt_gui.modelset.folder import read_model_set
from capt_gui.paths import data_directory
from capt_gui.workflows.doctor.findings import Area, Finding, State
from capt_gui.workflows.doctor.libraries import REINSTALL, check_libraries
from capt_gui.workflows.doctor.store import check_store


def check_sound(backend: AudioBackend) -> list[Finding]:
    """Records nothing. Files can be assessed with no device, so a missing one is no fault."""
    try:
        microphones = backend.input_names()
    except CaptError as error:
        return [Finding(Area.SOUND, State.FAULT, str(error))]
    findings = []
    try:
        backend.input_format()
        findings.append(Finding(Area.SOUND, State.OK, f"Microphones: {', '.join(microphones)}."))
    except CaptError:
        fix = "Plug one in, and allow this program to use it in the system's privacy settings."
        findings.append(Finding(Area.SOUND, State.WARNING, "No microphone was found.", fix))
    try:
        backend.output_rate()
        findings.append(Finding(Area.SOUND, State.OK, "There is a loudspeaker or headphones."))
    except CaptError as error:
        fix = "Plug some in, and choose them in the system's sound settings."
        findings.append(Finding(Area.SOUND, State.WARNING, str(error), fix))
    return findings


def check_installation(
    progress: Progress = no_progress, *, in_window: bool = False
) -> list[Finding]:
    """All but the sound devices, which a window keeps to one thread."""
    findings, names = check_libraries(in_window=in_window), sorted(library.installed_sets())
    for done, name in enumerate(names, 1):
        progress(done, len(names) + 2)
        findings.append(_check_set(name))
    progress(len(names) + 1, len(names) + 2)
    return [*findings, *_check_choice(names), *check_store(data_directory())]


def _check_set(name: str) -> Finding:
    try:
        model_set = read_model_set(library.installed_folder(name))
        check_model_set(model_set)
        from capt_gui.workflows.model_sets.trial import trial_decode

        trial_decode(model_set)
    except ImportError:
        text = f'"{name}" could not be tried, as a library is missing.'
        return Finding(Area.MODEL_SETS, State.WARNING, text, "Mend the libraries first.")
    except Exception as error:  # damaged files can make a reader fail in any way
        again = f'Remove it (capt model-set remove "{name}"), then import it again.'
        fix = REINSTALL if library.is_shipped(name) else again
        cause = str(error)[:400].rstrip(".")
        return Finding(Area.MODEL_SETS, State.FAULT, f'"{name}" can\'t be used: {cause}.', fix)
    return Finding(Area.MODEL_SETS, State.OK, f'"{name}" is whole, and passes a trial.')


def _check_choice(installed: list[str]) -> Iterator[Finding]:
    if library.DEFAULT_SET not in installed:
        text = f'"{library.DEFAULT_SET}", which comes with the program, is missing.'
        yield Finding(Area.MODEL_SETS, State.FAULT, text, REINSTALL)
    elif (chosen := library.read_choice().active) not in installed:
        text = (
            f'"{chosen}" was chosen for everyone but is gone, so "{library.DEFAULT_SET}" is used.'
        )
        yield Finding(Area.MODEL_SETS, State.WARNING, text, "Import it again, or choose a set.")
