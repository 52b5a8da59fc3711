package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stip-ci/stip-ci/action"
	"github.com/stip-ci/stip-ci/action/githubtest"
	"github.com/stip-ci/stip-ci/internal/fixture"
	"github.com/stip-ci/stip-ci/trainer/torch/torchtest"
)

const (
	// packer is flagged, and its team holds that it is safe.
	packer = `pragma solidity ^0.8.20;
contract Packer {
    mapping(address => uint256) packed;
    function unpack(uint256 amount) external {
        unchecked { packed[msg.sender] -= amount; }
        require(amount < 1e30 && packed[msg.sender] != 7);
        payable(msg.sender).transfer(amount);
    }
}`
	// payout is at most a note, and its team wants a finding.
	payout = `pragma solidity ^0.8.20;
interface IToken { function transfer(address, uint256) external returns (bool); }
contract Payout {
    IToken constant TOKEN = IToken(address(0x70));
    mapping(address => uint256) owed;
    function earn() external payable { owed[msg.sender] += msg.value; }
    // stip-ci-missed reentrancy -- our token has hooks
    function pay() external {
        TOKEN.transfer(msg.sender, owed[msg.sender]);
        owed[msg.sender] = 0;
    }
}`
	wallets = `pragma solidity ^0.8.20;
contract Wallet {
    address keeper = msg.sender;
    uint256 limit;
    modifier onlyKeeper() { require(keeper == tx.origin, "no"); _; }
    function setLimit(uint256 next) external onlyKeeper { limit = next; }
    function poke() external { require(tx.origin == msg.sender, "no contracts"); limit = 0; }
}`
)

func runTrainer(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

// alertsAfter runs the Action on the trunk, and gives the file and rule of each result that it uploads.
func alertsAfter(t *testing.T, hub *githubtest.Hub, files map[string]string) (alerts []string) {
	t.Helper()
	hub.Commit(githubtest.Trunk, files)
	var log bytes.Buffer
	noWait := func(context.Context, time.Duration) error { return nil }
	outcome, err := action.Run(t.Context(), action.Options{Getenv: hub.Schedule().Getenv, Log: &log, Sleep: noWait})
	if err != nil || outcome == action.NotDone {
		t.Fatalf("%v\n%s", err, &log)
	}
	for _, result := range hub.Uploads[len(hub.Uploads)-1].Run.Results {
		alerts = append(alerts, *result.Locations[0].PhysicalLocation.ArtifactLocation.URI+" "+*result.RuleID)
	}
	return alerts
}

func wantAlerts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("alerts %q, want %q", got, want)
	}
}

func finetuned(t *testing.T, dir string, flags ...string) (file, output string) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "team.safetensors")
	output, err := runTrainer(t, append([]string{"finetune", dir, "--out", out, "--device", "cpu", "--threads", "1"}, flags...)...)
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	data, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	return string(data), output
}

func TestATeamsVerdictsChangeItsAlerts(t *testing.T) {
	torchtest.Options(t)
	hub := githubtest.New(t)
	wantAlerts(t, alertsAfter(t, hub, map[string]string{
		"Bank.sol": githubtest.FlawedVault("Bank"), "Packer.sol": packer, "Payout.sol": payout,
	}),
		"Bank.sol reentrancy", "Packer.sol integer-overflow")
	hub.Dismiss("Packer.sol", "false positive")
	wantAlerts(t, alertsAfter(t, hub, map[string]string{"Bank.sol": githubtest.SafeVault("Bank")}), "Packer.sol integer-overflow")

	job := hub.Schedule()
	job.Checkout(githubtest.Trunk, "--unshallow")
	for name, value := range job.Env {
		t.Setenv(name, value)
	}
	if output, err := runTrainer(t, "collect", job.Workspace); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	file, output := finetuned(t, job.Workspace)
	// The third label is the fixed alert, whose code is only in the history.
	if !strings.Contains(strings.Join(strings.Fields(output), " "), "built-in rules | 3 | 1 | 3 |") {
		t.Errorf("want 1 of 3 labels right before and all after:\n%s", output)
	}

	wantAlerts(t, alertsAfter(t, hub, map[string]string{
		"team.safetensors": file, "stip-ci.toml": `weights = "team.safetensors"`, "New.sol": githubtest.FlawedVault("New"),
	}), "New.sol reentrancy", "Payout.sol reentrancy")
}

// payouts gives functions that each pay a fixed token and update their books, in that order or in the safe one.
func payouts(safe bool, updates ...string) string {
	var text strings.Builder
	text.WriteString(`pragma solidity ^0.8.20;
interface IToken { function transfer(address, uint256) external returns (bool); function ping(uint256) external; }
`)
	for i, update := range updates {
		statements := []string{"TOKEN.transfer(msg.sender, amount);", update}
		if safe {
			slices.Reverse(statements)
		}
		fmt.Fprintf(&text, "contract C%d { IToken constant TOKEN = IToken(address(0x70)); "+
			"mapping(address => uint256) owed; mapping(address => bool) paid; uint256 total; "+
			"function earn() external payable { owed[msg.sender] += msg.value; } "+
			"function pay(uint256 part) external { require(!paid[msg.sender]); uint256 amount = owed[msg.sender]; %s } }\n",
			i, strings.Join(statements, " "))
	}
	return text.String()
}

func TestCorrectionsThatAgreeMoveTheirLikeAndNothingElse(t *testing.T) {
	torchtest.Options(t)
	var updates, rows []string
	for _, first := range []string{
		"owed[msg.sender] = 0;", "paid[msg.sender] = true;", "owed[msg.sender] = amount / 2;",
		"owed[msg.sender] = 0; paid[msg.sender] = true;",
	} {
		for _, second := range []string{"", "total += amount;", "total = amount;", "total = 0;", "total = block.timestamp;"} {
			updates = append(updates, first+second)
			rows = append(rows, fmt.Sprintf(`{"path":"a.sol","start":%d,"end":%[1]d,"rule":"reentrancy","label":1}`, 2+len(updates)))
		}
	}
	file, output := finetuned(t, fixture.New(t,
		map[string]string{"a.sol": payouts(false, updates...), "labels.jsonl": strings.Join(rows, "\n")}).Path)
	if !strings.Contains(output, "reentrancy, from note to finding, as 20 corrections show: `") {
		t.Errorf("the report does not say where they spread:\n%s", output)
	}
	const unseen = "total++; paid[msg.sender] = true; delete owed[msg.sender];"
	wantAlerts(t, alertsAfter(t, githubtest.New(t), map[string]string{
		"team.safetensors": file, "stip-ci.toml": `weights = "team.safetensors"`, "Bank.sol": githubtest.FlawedVault("Bank"),
		"Like.sol": payouts(false, unseen), "Twin.sol": payouts(true, unseen),
		"Ping.sol": strings.Replace(payouts(false, unseen), "TOKEN.transfer(msg.sender, ", "TOKEN.ping(", 1),
	}), "Bank.sol reentrancy", "Like.sol reentrancy")
}

// This is the walk-through of docs/retraining.md.
func TestTheActionReportsATaughtRule(t *testing.T) {
	torchtest.Options(t)
	const dir = "../../docs/tx-origin"
	file, _ := finetuned(t, dir, "--rule", dir+"/rule.toml")
	hub := githubtest.New(t)
	wantAlerts(t, alertsAfter(t, hub, map[string]string{
		"team.safetensors": file, "stip-ci.toml": "weights = 'team.safetensors'\n[rules.access-control]\nlevel = 'off'",
		"Bank.sol": githubtest.FlawedVault("Bank"), "Wallet.sol": wallets,
	}), "Bank.sol reentrancy", "Wallet.sol tx-origin")
	result := hub.Uploads[0].Run.Results[1]
	if *result.Locations[0].PhysicalLocation.Region.StartLine != 5 || !strings.Contains(*result.Message.Text, "decides who may") {
		t.Errorf("want the rule's message at the modifier, got %q", *result.Message.Text)
	}
}

func TestWeightsThatAreClearlyWorseAreNotWritten(t *testing.T) {
	torchtest.Options(t)
	flaws, err := os.ReadFile("../../trainer/finetune/checks/delegatecall/Delegatecall.sol")
	if err != nil {
		t.Fatal(err)
	}
	// So many dismissals make a pattern, which takes the check set's own flaws along.
	rows := slices.Repeat([]string{`{"path":"a.sol","rule":"delegatecall","label":0}`}, 20)
	folder := fixture.New(t, map[string]string{"a.sol": string(flaws), "labels.jsonl": strings.Join(rows, "\n"), "out": "the old weights"})
	output, err := runTrainer(t, "finetune", folder.Path, "--out", folder.Join("out"), "--device", "cpu", "--threads", "1")
	if err == nil || !strings.Contains(err.Error(), "clearly worse") ||
		!strings.Contains(output, "delegatecall should be finding; it was finding and is") {
		t.Errorf("error %v after:\n%s", err, output)
	}
	if folder.Read("out") != "the old weights" {
		t.Error("the old weights were replaced")
	}
}
