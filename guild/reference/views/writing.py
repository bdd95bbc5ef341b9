"""The homebrew form. It is not live, so no push disturbs it; every button posts the whole draft."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from pydantic_core import to_json

from games.engine.refusal import Refusal
from games.table.commit import gate, taps
from games.table.views import forms
from games.table.views.identity import Visit
from guild.campaign.selectors.state import guild_of
from guild.fifth_edition import library
from guild.fifth_edition.vocabulary.entries import Entry
from guild.fifth_edition.vocabulary.formulas import VALUES
from guild.fifth_edition.vocabulary.words import WORDS
from guild.reference.actions.homebrew import Clash, DeleteEntry, SaveEntry
from guild.reference.rules import drafts, homebrew
from guild.reference.rules.faults import Fault
from guild.reference.rules.names import Names
from guild.reference.screens.entries import entry_view, view_of
from guild.reference.screens.form import FormWriter, cautions
from guild.reference.views.access import at_a_seat, plain_context

# Room for the largest group that one button adds, under Django's limit on a form's fields.
_SPARE_FIELDS = 50


@dataclass
class _Editor:
    visit: Visit
    kind: str
    # The entry that is being edited, if it is not a new one.
    number: int | None
    names: Names
    draft: drafts.Draft = field(default_factory=dict)
    version: str = ""
    focus: str = ""
    refusal: Refusal | None = None

    @property
    def model(self) -> type[Entry]:
        return library.KINDS[self.kind]

    @property
    def key(self) -> str:
        return homebrew.key_of(self.kind, self.number or 0)

    def entry(self) -> Entry:
        document = drafts.document_of(self.model, self.draft, self.names)
        return homebrew.checked(self.kind, to_json(document).decode(), self.names.homebrew)

    def preview(self) -> dict[str, Any]:
        try:
            entry = self.entry()
        except Fault as fault:
            return {"preview": None, "unfinished": str(fault)}
        view = entry_view(self.key, entry, self.names.homebrew)._replace(own=True)
        return {"preview": view, "cautions": cautions(entry, self.names)}

    def form(self) -> dict[str, Any]:
        fault = self.refusal if isinstance(self.refusal, Fault) else None
        writer = FormWriter(self.kind, self.names, self.focus)
        if fault:
            writer.focus, writer.problem = fault.path, fault.problem
        drafts.note_actions(self.draft, self.names)
        clash, kept = isinstance(self.refusal, Clash), self.names.homebrew
        snapshot, _, viewer = self.visit
        return {
            "form": writer.group(self.model, self.draft),
            "lists": writer.lists,
            "problem": str(self.refusal or SaveEntry.why_not(snapshot, viewer) or ""),
            "problem_has_a_field": bool(fault and fault.path),
            "editing": self.number is not None,
            "version": self.version,
            "clash": clash,
            "theirs": view_of(self.key, kept) if clash else None,
            "their_version": homebrew.version_of(self.key, kept),
        }

    def submit(self, request: HttpRequest, do: str, version: str) -> None:
        given: dict[str, object] = {"kind": self.kind, "number": self.number, "version": version}
        if do == "save-new":
            given = {"kind": self.kind}
        command: SaveEntry | DeleteEntry
        if do == "delete":
            command = taps.checked(DeleteEntry, given)
        else:
            command = taps.checked(SaveEntry, given | {"entry": homebrew.json_of(self.entry())})
        snapshot, page_request, _ = self.visit
        # Sent again unchanged it happens once; but what was changed since is not a repeat.
        tap_id = forms.once(request, command.model_dump_json()).tap_id
        gate.submit(
            taps.Tap(snapshot.table.id, page_request.key, tap_id, command, page_request.acting_for)
        )


def _opened(request: HttpRequest, visit: Visit) -> _Editor:
    """For `?new=spell`, `?copy=spell:fireball` or `?edit=spell:own-41`."""
    kept = library.homebrew_in(visit.snapshot.keepsakes)
    edited = homebrew.parts_of(request.GET.get("edit", ""))
    source = homebrew.key_of(*edited) if edited else request.GET.get("copy", "")
    kind = library.kind_of(source) or request.GET.get("new", "spell")
    if kind not in homebrew.KINDS:
        raise Http404
    names = Names(kept, guild_of(visit.snapshot).rookie_tables)
    editor = _Editor(visit, kind, edited[1] if edited else None, names)
    if request.method != "POST":
        # One that has been deleted opens empty, so that this device's unsaved draft can return.
        editor.draft = drafts.draft_of(editor.model, library.find(source, Entry, kept), kind, names)
        editor.version = homebrew.version_of(editor.key, kept)
    return editor


def _read(editor: _Editor, fields: Mapping[str, str], do: str, path: str) -> None:
    add, remove = path * (do == "add"), path * (do == "remove")
    if add and len(fields) > settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - _SPARE_FIELDS:
        add, editor.refusal = "", Refusal("This entry has no room for more. Make it two.")
    posted = drafts.Posted(fields, editor.kind, editor.names, add, remove)
    editor.draft, editor.version = posted.draft(editor.model), fields.get("version", "")
    # After a removal, the group that held it.
    editor.focus = add or ".".join(remove.split(".")[:-2])


@require_http_methods(["GET", "HEAD", "POST"])
@at_a_seat
def write(request: HttpRequest, visit: Visit) -> HttpResponse:
    editor, base = _opened(request, visit), visit.page_request.base
    # The browser's unsaved draft comes back as one field.
    restored = "draft" in request.POST
    fields = (QueryDict(request.POST["draft"]) if restored else request.POST).dict()
    do, _, argument = request.POST.get("do", "").partition(":")
    if request.method == "POST":
        _read(editor, fields, do, argument)
    if do == "preview":
        return render(request, "guild/reference/preview.html", editor.preview())
    if do in ("save", "save-over", "save-new", "delete"):
        try:
            editor.submit(request, do, argument if do == "save-over" else editor.version)
            return forms.onward(request, redirect(f"{base}reference/?kind=own"))
        except Refusal as refusal:
            editor.refusal = refusal
    context = editor.form() | editor.preview() | plain_context(visit)
    context |= {
        "noun": homebrew.KINDS[editor.kind],
        "nonce": fields.get("nonce") or forms.new_nonce(),
        "restored": restored,
        "values": VALUES,
        "words": sorted(WORDS),
    }
    template = "editor" if getattr(request, "htmx", False) else "write"
    return render(request, f"guild/reference/{template}.html", context)
