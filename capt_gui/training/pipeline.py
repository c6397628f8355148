"""Corpus folders to a model set, stage by stage."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import numpy as np

from capt_gui.decoder.take import listen, open_front_end
from capt_gui.errors import CaptError
from capt_gui.modelset.folder import ModelSet, write_model_set
from capt_gui.modelset.library import check_name
from capt_gui.modelset.manifest import Manifest
from capt_gui.modelset.model_set import FrontEndFiles, Models
from capt_gui.modelset.tuning import Tuning
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.language import Language
from capt_gui.training.acoustics import fit_acoustics
from capt_gui.training.bank import Bank
from capt_gui.training.bootstrap import build_bank
from capt_gui.training.corpora.an4 import read_an4
from capt_gui.training.corpora.confusion_corpus import read_confusion_corpus
from capt_gui.training.corpora.librispeech import read_librispeech
from capt_gui.training.corpora.records import Split, Utterance
from capt_gui.training.corpora.rhyme_test import read_rhyme_test
from capt_gui.training.corpora.speech_commands import read_speech_commands
from capt_gui.training.corpora.speechocean import read_speechocean
from capt_gui.training.corpora.synthetic import synthesise
from capt_gui.training.heard_speech import hear_speech
from capt_gui.training.known_errors import KnownErrors
from capt_gui.training.plan import Plan
from capt_gui.training.progress import report
from capt_gui.training.recipes import tune_recipes
from capt_gui.training.relabelling import label_cautiously, relabel
from capt_gui.training.selection import select_for_training
from capt_gui.training.trials import make_trials
from capt_gui.training.workspace import Workspace

_LANGUAGE = RESOURCES / "english"


def train_model_set(
    plan: Plan, front_end: Literal["encoder", "mfcc39"], work: Path, out: Path
) -> Manifest:
    """Run again with the same plan and `work`, it goes on from where it stopped."""
    if front_end == "encoder" or plan.labelling_hours or plan.synthetic_phrases:
        require_train_extra()
    language = Language.load(_LANGUAGE)
    errors = KnownErrors.load(language.inventory)
    recorded = _read_corpora(plan)
    rhyme_clips = read_rhyme_test(plan.rhyme_test) if plan.rhyme_test else []
    claim(out, work)
    workspace = Workspace(work, plan)

    bank = _labelled_bank(recorded, plan, workspace, language, errors)
    files = FrontEndFiles()
    if front_end == "encoder":
        seed = plan.seed + len(plan.labelling_hours)
        files = train_encoder(bank, workspace, errors, plan.hours, seed)
    models, tunings, figures = fit_models(
        bank, files, _development(recorded), _development(rhyme_clips), language, errors, plan.seed
    )
    manifest = Manifest(
        name=out.resolve().name,
        version=todays_version(),
        language=language.name,
        first_languages=["Mandarin"],
        licence="MIT, with credit to the training data",
        front_end=front_end,
        training_data=plan.corpora(front_end),
        figures=figures,
    )
    write_model_set(out, ModelSet(manifest, models, tunings), _LANGUAGE)
    return manifest


def fit_models(
    bank: Bank,
    files: FrontEndFiles,
    held_out: Sequence[Utterance],
    rhyme_clips: Sequence[Utterance],
    language: Language,
    errors: KnownErrors,
    seed: int,
) -> tuple[Models, dict[str, Tuning], dict[str, float]]:
    """Everything after the front end, fitted to the quantised file that ships; and its figures."""
    ear = open_front_end(files, threads=1)
    train, development = (
        hear_speech(bank, ear, split, seed) for split in (Split.TRAIN, Split.DEVELOPMENT)
    )
    acoustics = fit_acoustics(train, development, language.inventory, errors, seed)
    models = Models(language, files, acoustics)
    hear = partial(listen, front_end=ear, models=models)
    trials = make_trials(held_out, rhyme_clips, hear, language, errors, seed)
    if not any(trial.errors for trial in trials):
        raise CaptError("Too few development recordings have clear speech to tune on. Add more.")
    return models, *tune_recipes(trials, models)


def require_train_extra(otherwise: str = "") -> None:
    if not all(map(find_spec, ("torch", "safetensors", "huggingface_hub"))):
        advice = 'Training needs the "train" extra. In the checkout: pip install ".[train]"'
        raise CaptError(f"{advice}. {otherwise}" if otherwise else advice)


def todays_version() -> str:
    return f"{date.today():%Y.%m.%d}"


def claim(out: Path, work: Path) -> None:
    """Fails now, not after hours of training."""
    check_name(out.resolve().name)
    if work.resolve().is_relative_to(out.resolve()):
        raise CaptError(f"Keep the checkpoints outside the model set's folder, {out}.")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CaptError(f"Can't make the folder {out}: {error.strerror}.") from error
    if any(out.iterdir()):
        raise CaptError(f"{out} already exists. Choose an empty or new folder for the model set.")


def _read_corpora(plan: Plan) -> list[Utterance]:
    utterances = read_speechocean(plan.speechocean)
    if not _development(utterances):
        raise CaptError(f"{plan.speechocean} has too few speakers to hold any out for tuning.")
    for folder in plan.librispeech:
        utterances += read_librispeech(folder)
    if plan.speech_commands:
        utterances += read_speech_commands(plan.speech_commands)
    if plan.confusion_corpus:
        utterances += read_confusion_corpus(plan.confusion_corpus)
    if plan.an4:
        utterances += read_an4(plan.an4)
    return select_for_training(utterances, plan.seed)


def _development(utterances: Sequence[Utterance]) -> list[Utterance]:
    return [utterance for utterance in utterances if utterance.split == Split.DEVELOPMENT]


def _labelled_bank(
    recorded: list[Utterance],
    plan: Plan,
    workspace: Workspace,
    language: Language,
    errors: KnownErrors,
) -> Bank:
    def align(folder: Path) -> None:
        texts = [u.text.lower() for u in recorded if len(u.words) > 1 and u.split == Split.TRAIN]
        voices = workspace.folder / "synthetic"
        synthetic = synthesise(texts, plan.synthetic_phrases, language, voices, plan.seed)
        build_bank(recorded + synthetic, language, plan.seed).save(folder)

    def label_again(bank: Bank, number: int, path: Path) -> None:
        from capt_gui.training.encoder.fitting import state_log_posteriors
        from capt_gui.training.encoder.rounds import train_round

        report(f"Labelling round {number + 1} of {len(plan.labelling_hours)}")
        checkpoint = workspace.folder / f"round-{number}.pt"
        model = train_round(
            bank, errors, plan.labelling_hours[number], plan.seed + number, checkpoint
        )
        np.save(path, relabel(bank, state_log_posteriors(model, bank), errors).segments)

    bank = label_cautiously(Bank.load(workspace.file("bank", align)), errors)
    for number in range(len(plan.labelling_hours)):
        labels = workspace.file(f"labels-{number}.npy", partial(label_again, bank, number))
        bank = replace(bank, segments=np.load(labels))
    return bank


def train_encoder(
    bank: Bank, workspace: Workspace, errors: KnownErrors, hours: float, seed: int
) -> FrontEndFiles:
    def train(folder: Path) -> None:
        from capt_gui.training.encoder.export import export_encoder, export_rater
        from capt_gui.training.encoder.rounds import train_last_round

        model = train_last_round(bank, errors, hours, seed, workspace.folder)
        folder.mkdir(exist_ok=True)
        (folder / "encoder.onnx").write_bytes(export_encoder(model))
        (folder / "rater.onnx").write_bytes(export_rater(model))

    folder = workspace.file("front-end", train)
    return FrontEndFiles(*((folder / f"{name}.onnx").read_bytes() for name in ("encoder", "rater")))
