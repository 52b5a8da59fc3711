package lsp

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/stip-ci/stip-ci/internal/finding"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/internal/scan"
)

const (
	vault   = fixture.Vault
	flagged = "reentrancy:12"
	lock    = "contract Guard { bool busy; modifier guarded() virtual { require(!busy); busy = true; _; busy = false; } }"
	noLock  = "contract Guard { modifier guarded() virtual { _; } }"
)

// guarded is the vault, line for line, and is safe if Guard.sol has a lock.
var guarded = strings.NewReplacer(
	"contract Vault", `import "./Guard.sol"; contract Vault is Guard`,
	"external", "external guarded",
).Replace(vault)

const payment = `(bool ok, ) = msg.sender.call{value: amount}("");`

func TestUnsavedTextGetsFindingsWithStepsAndAPage(t *testing.T) {
	e := start(t, fixture.New(t, fixture.Files{"A.sol": fixture.Clean}))
	e.open("A.sol", vault)
	got := e.expect("A.sol", flagged)[0]
	steps := got.RelatedInformation
	linksToPage := strings.HasSuffix(string(got.CodeDescription.Href), "/docs/rules.md#reentrancy")
	if got.Severity != protocol.DiagnosticSeverityError || !linksToPage || len(steps) < 3 ||
		steps[len(steps)-1].Location.Range.Start.Line != 13 {
		t.Errorf("got %+v", got)
	}
	e.edit("A.sol", payment, "bool ok = amount > 0;")
	e.expectAtOnce("A.sol", "")

	e.open("new/NeverSaved.sol", vault)
	e.expect("new/NeverSaved.sol", flagged)
	e.close("new/NeverSaved.sol")
	e.expect("new/NeverSaved.sol", "")
}

func TestColumnsAreCountedAsTheClientAsks(t *testing.T) {
	const before = "/* é😀 */ (bool ok, ) = "
	for encoding, want := range map[protocol.PositionEncodingKind]int{"utf-8": 27, "utf-16": 24, "utf-32": 23, "unheard-of": 24} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			e := start(t, fixture.New(t, nil), encoding)
			e.open("A.sol", "\ufeff"+strings.NewReplacer("        (bool ok, ) = ", before, "\n", ending).Replace(vault))
			if got := e.expect("A.sol", flagged)[0].Range.Start.Character; int(got) != want {
				t.Errorf("%s with %q: the column is %d, want %d", encoding, ending, got, want)
			}
		}
	}
}

func TestAHalfTypedFunctionKeepsItsFindings(t *testing.T) {
	for _, typed := range []string{"uint x = ", "if (a) {", "}", "/* a", `"a`} {
		e := start(t, fixture.New(t, nil))
		e.open("A.sol", vault)
		e.expect("A.sol", flagged)
		e.edit("A.sol", "        uint256 amount", typed+"\n        uint256 amount")
		e.expectAtOnce("A.sol", "problem reentrancy:13")
		e.edit("A.sol", typed+"\n        uint256 amount", "        uint256 amount")
		e.expectAtOnce("A.sol", flagged)
	}
}

func TestAFlawThatIsMendedGoesWhileAnotherFunctionIsHalfTyped(t *testing.T) {
	e := start(t, fixture.New(t, nil))
	e.open("A.sol", strings.Replace(vault, "function deposit", "function other() external { x = ; } function deposit", 1))
	e.expect("A.sol", "problem "+flagged)
	e.edit("A.sol", payment, "bool ok = amount > 0;")
	e.expectAtOnce("A.sol", "problem")
}

func TestChangesInOtherFilesAreFollowed(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": guarded, "Guard.sol": lock})
	e := start(t, folder)
	e.open("A.sol", guarded)
	e.expect("A.sol", "")

	e.open("Guard.sol", noLock)
	e.expect("A.sol", flagged)
	e.close("Guard.sol")
	e.expect("A.sol", "")

	// The editor tells of neither of these.
	folder.Write(fixture.Files{"Guard.sol": noLock})
	e.expect("A.sol", flagged)
	folder.Write(fixture.Files{"Guard.sol": lock})
	e.expect("A.sol", "")
}

func TestAFindingThatOnlyAnHeirShowsDoesNotFlicker(t *testing.T) {
	const heir = `import "./A.sol"; contract Heir is Vault { modifier guarded() override { _; } }`
	e := start(t, fixture.New(t, fixture.Files{"A.sol": guarded, "Guard.sol": lock, "Heir.sol": heir}))
	e.open("A.sol", guarded)
	e.expect("A.sol", flagged)
	e.edit("A.sol", "pragma", "\npragma")
	e.expectAtOnce("A.sol", "reentrancy:13")
	e.edit("A.sol", payment, "bool ok = amount > 0;")
	e.expect("A.sol", "")
}

func TestSettingsAndBaselinesApply(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": vault, "A.t.sol": vault})
	result, err := scan.Run(t.Context(), scan.Options{Dir: folder.Path})
	if err != nil {
		t.Fatal(err)
	}
	known, _ := result.Baseline()
	e := start(t, folder)
	e.open("A.sol", vault)
	e.open("A.t.sol", vault)
	e.expectAtOnce("A.t.sol", "")
	for _, settings := range []string{"exclude = ['A.sol']", "baseline = 'known.json'", "rules.reentrancy.level = 'off'",
		"weights = 'absent'"} {
		e.expect("A.sol", flagged)
		folder.Write(fixture.Files{"stip-ci.toml": settings, "known.json": string(known)})
		e.notify(protocol.MethodWorkspaceDidChangeWatchedFiles, &protocol.DidChangeWatchedFilesParams{})
		if strings.HasPrefix(settings, "weights") {
			e.expect("A.sol", "problem")
		} else {
			e.expect("A.sol", "")
		}
		folder.Write(fixture.Files{"stip-ci.toml": ""})
		e.notify(protocol.MethodWorkspaceDidChangeWatchedFiles, &protocol.DidChangeWatchedFilesParams{})
	}
}

func TestTheActionToSuppress(t *testing.T) {
	e := start(t, fixture.New(t, nil))
	e.open("A.sol", strings.NewReplacer("\n", "\r\n", "    ", "\t", ") = msg", ") =\r\n\t\t\tmsg").Replace(vault))
	at := e.expect("A.sol", "reentrancy:13")[0].Range
	if actions := e.actions("A.sol", protocol.Range{}); len(actions) > 0 {
		t.Errorf("the first line has the actions %+v", actions)
	}
	actions := e.actions("A.sol", at)
	e.apply("A.sol", actions[len(actions)-1].Edit.Changes[e.id("A.sol").URI][0])
	e.expectAtOnce("A.sol", "")
	if !strings.Contains(
		e.texts["A.sol"],
		";\r\n\t\t// stip-ci-disable-next-line reentrancy -- TODO: say why this is safe\r\n\t\t(bool ok",
	) {
		t.Errorf("got %q", e.texts["A.sol"])
	}
}

func TestAQuickFixMendsTheText(t *testing.T) {
	e := start(t, fixture.New(t, nil))
	e.open("A.sol", vault)
	action := e.actions("A.sol", e.expect("A.sol", flagged)[0].Range)[0]
	if action.Title != "Update the state before the call" {
		t.Fatalf("got %+v", action)
	}
	for _, edit := range slices.Backward(action.Edit.Changes[e.id("A.sol").URI]) {
		e.apply("A.sol", edit)
	}
	e.expect("A.sol", "")
}

func TestAFixIsOfferedUntilTheNextEdit(t *testing.T) {
	folder := fixture.New(t, fixture.Files{"A.sol": vault})
	doc := &document{uri: "file:///A.sol", id: "file:///A.sol", path: folder.Join("A.sol"), text: vault}
	s := &server{documents: map[string]*document{doc.path: doc}, cancel: func() {}}
	r := &round{documents: []document{*doc}, texts: map[string]string{doc.path: vault}}
	m := marker{round: r, project: open(scope{folder: folder.Path}, scan.Options{}, r.texts), doc: doc, read: map[string]*text{}}
	at := finding.Location{Path: "A.sol", Line: 10, Column: 33, EndLine: 10, EndColumn: 33}
	fixes := []finding.Fix{{Title: "Add the lock", Edits: []finding.Edit{{Location: at, Text: " nonReentrant"}}}}
	doc.marks = []mark{m.markOf(finding.Finding{Rule: "reentrancy", Location: at, Flows: []finding.Flow{{}}, Fixes: fixes}, finding.Rule{})}

	where := protocol.Range{Start: protocol.Position{Line: 9, Character: 32}, End: protocol.Position{Line: 9, Character: 32}}
	params := &protocol.CodeActionParams{TextDocument: protocol.TextDocumentIdentifier{URI: doc.uri}, Range: where}
	actions := s.codeActions(params)
	if len(actions) != 2 || actions[0].Edit.Changes[doc.uri][0] != (protocol.TextEdit{Range: where, NewText: " nonReentrant"}) {
		t.Errorf("got %+v", actions)
	}
	s.changed(doc)
	if actions := s.codeActions(params); len(actions) != 1 {
		t.Errorf("after an edit: got %+v", actions)
	}
}

func TestABurstOfEditsEndsOnTheLastText(t *testing.T) {
	e := start(t, fixture.New(t, nil))
	e.open("A.sol", vault)
	for range 200 {
		e.edit("A.sol", "pragma", "\npragma")
	}
	e.expectAtOnce("A.sol", "reentrancy:212")
}

func TestTheLifeOfAServer(t *testing.T) {
	e := connect(t, fixture.New(t, nil))
	refused := func(method string, params any, want jsonrpc2.Code) {
		t.Helper()
		_, err := e.conn.Call(t.Context(), method, params, nil)
		if got, ok := errors.AsType[*jsonrpc2.Error](err); !ok || got.Code != want {
			t.Errorf("%s gives %v, want code %d", method, err, want)
		}
	}
	refused(protocol.MethodShutdown, nil, jsonrpc2.ServerNotInitialized)
	e.call(protocol.MethodInitialize, &protocol.InitializeParams{}, nil)
	refused(protocol.MethodTextDocumentHover, nil, jsonrpc2.MethodNotFound)
	refused(protocol.MethodTextDocumentCodeAction, []int{1}, jsonrpc2.InvalidParams)
	e.notify(protocol.MethodTextDocumentDidOpen, []int{1})
	e.notify("$/unheardOf", nil)
	e.open("A.sol", vault) // in no workspace
	e.expect("A.sol", flagged)
	e.call(protocol.MethodShutdown, nil, nil)
	refused(protocol.MethodShutdown, nil, jsonrpc2.InvalidRequest)
	e.notify(protocol.MethodExit, nil)
	if err := <-e.served; err != nil {
		t.Error(err)
	}

	e = start(t, e.folder)
	e.notify(protocol.MethodExit, nil)
	if err := <-e.served; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("an exit with no shutdown gives %v", err)
	}
}
