package detector

import (
	"slices"

	"github.com/stip-ci/stip-ci/internal/segment"
)

// Rule is the one definition behind `stip-ci explain`, the SARIF help and docs/rules.md. Its prose is Markdown.
// A rule taught by a weights file has only an ID, a Title, a Level and What, and its prose is plain text.
type Rule struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Level is that of the rule's findings, unless the settings say otherwise.
	Level Level `json:"level"`
	// SecuritySeverity is on GitHub's scale, where 7 and above fails a pull request's code scanning check.
	SecuritySeverity float64 `json:"securitySeverity,omitempty"`
	CWE              []int   `json:"cwe,omitempty"`
	SWC              int     `json:"swc,omitempty"`

	What   string   `json:"what"`
	Why    string   `json:"-"`
	Bad    string   `json:"-"` // a contract with the flaw
	Fix    string   `json:"-"`
	Good   string   `json:"-"` // Bad, mended
	Notes  string   `json:"-"` // what is reported only as a note
	Silent []string `json:"-"` // look-alikes that are not reported

	// Slither names the detectors whose disable comments also silence this rule.
	Slither []string `json:"-"`
}

// Rules gives the built-in rules, gravest first.
func Rules() []Rule {
	return []Rule{reentrancy, delegatecall, integerOverflow, weakRandomness, deploymentAddress, timestampDependence}
}

// FindRule looks an id up in a list of rules.
func FindRule(rules []Rule, id string) (Rule, bool) {
	at := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == id })
	if at < 0 {
		return Rule{}, false
	}
	return rules[at], true
}

var reentrancy = Rule{
	ID:               segment.Reentrancy,
	Title:            "Foreign code runs while state is half updated",
	Level:            Error,
	SecuritySeverity: 8.8,
	CWE:              []int{841},
	SWC:              107,
	What: "A function hands control to code that an attacker chooses before it has finished updating its state, " +
		"and calling back in at that moment gains something.",
	Why: "Control leaves through a low-level call to the caller or to an address that a user supplied, a method of such a " +
		"contract, a token's receiver hook (`_safeMint`, `safeTransferFrom`) or a flash-loan callback. Until it returns, " +
		"a balance, flag or cap that was checked still has its old value, so the attacker can withdraw or mint twice, " +
		"move the stale balance through another function, or have another protocol read a wrong price. " +
		"`tx.origin == msg.sender` is no defence, since EIP-7702 lets an account run code.",
	Bad: `contract Vault {
    mapping(address => uint256) public balances;

    function deposit() external payable {
        balances[msg.sender] += msg.value;
    }

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
        balances[msg.sender] = 0;
    }
}`,
	Fix: "Write state before the call. Where that cannot be done, put one lock on every function that touches that state.",
	Good: `contract Vault {
    mapping(address => uint256) public balances;

    function deposit() external payable {
        balances[msg.sender] += msg.value;
    }

    function withdraw() external {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok);
    }
}`,
	Notes: "The late write follows a call to a fixed or admin-listed contract, or ether sent with `transfer` or `send`, " +
		"which is safe only at today's gas costs.",
	Silent: []string{
		"State is written before the call, or is read afresh and checked after it.",
		"A lock is held, and every function that changes the stale state checks it. A lock is known by what it does, whatever its name.",
		"Only an admin can call the function.",
		"The call is static. A call to a `view` function is static from Solidity 0.5.",
		"Only an event or a statistic comes after the call.",
	},
	// Not reentrancy-events or reentrancy-benign: who waved those through did not vouch for an exploitable write.
	Slither: []string{"reentrancy-eth", "reentrancy-no-eth", "reentrancy-balance", "reentrancy-unlimited-gas"},
}

var delegatecall = Rule{
	ID:               segment.Delegatecall,
	Title:            "An outsider steers a delegatecall",
	Level:            Error,
	SecuritySeverity: 9.5,
	CWE:              []int{829},
	SWC:              112,
	What: "Anyone can choose the target of a `delegatecall`, or can choose calldata that makes the target act " +
		"against the contract.",
	Why: "The target's code runs with this contract's storage, balance and identity, so it can replace the owner or take " +
		"every asset. The target may come from a parameter, from decoded bytes, or from a setter or initialiser that " +
		"anyone can call. Two forms of multicall are flaws as well: a payable loop, in which each call spends the same " +
		"`msg.value`, and one in a contract that trusts an ERC-2771 forwarder, in which a caller can forge the sender.",
	Bad: `contract Proxy {
    address public owner = msg.sender;
    address public implementation;

    function upgrade(address next) external {
        implementation = next;
    }

    fallback() external payable {
        (bool ok, ) = implementation.delegatecall(msg.data);
        require(ok);
    }
}`,
	Fix: "Let only an admin choose the target. Keep a multicall non-payable, and pass the ERC-2771 sender on to each call.",
	Good: `contract Proxy {
    address public owner = msg.sender;
    address public implementation;

    function upgrade(address next) external {
        require(msg.sender == owner);
        implementation = next;
    }

    fallback() external payable {
        (bool ok, ) = implementation.delegatecall(msg.data);
        require(ok);
    }
}`,
	Silent: []string{
		"A proxy or diamond whose target only an admin sets.",
		"Only an admin, or the contract itself, can start the call.",
		"A non-payable multicall to `address(this)` in a contract with no trusted forwarder.",
		"The function always reverts, as simulation helpers do.",
		"A library's function, or one that checks that it was itself reached by `delegatecall`.",
	},
	Slither: []string{"controlled-delegatecall", "delegatecall-loop"},
}

var integerOverflow = Rule{
	ID:               segment.IntegerOverflow,
	Title:            "A user's value can wrap or be cut short",
	Level:            Warning,
	SecuritySeverity: 6.8,
	CWE:              []int{190, 191},
	SWC:              101,
	What: "A value that a user controls can overflow, underflow or be truncated, and the result reaches storage, " +
		"a transfer or a check.",
	Why: "Arithmetic wraps without a revert before Solidity 0.8, inside `unchecked` and in assembly. Left shifts and casts " +
		"that narrow a value or change its sign lose bits in every version. A wrapped balance or price passes the checks " +
		"that were meant to stop it. Where the pragma is missing or spans 0.8, the version is taken from the imports, the " +
		"project's configuration and the syntax in use.",
	Bad: `contract Points {
    mapping(address => uint256) public balances;

    function transfer(address to, uint256 amount) external {
        unchecked {
            balances[msg.sender] -= amount;
        }
        balances[to] += amount;
    }
}`,
	Fix: "Bound the value first, or use checked arithmetic, SafeMath or SafeCast.",
	Good: `contract Points {
    mapping(address => uint256) public balances;

    function transfer(address to, uint256 amount) external {
        require(balances[msg.sender] >= amount);
        unchecked {
            balances[msg.sender] -= amount;
        }
        balances[to] += amount;
    }
}`,
	Notes: "Only a privileged caller can make the value wrap.",
	Silent: []string{
		"Checked arithmetic, SafeMath and SafeCast.",
		"A bound before the operation or a test for wrapping after it, also in a helper.",
		"A bound that another checked operation implies, as a balance is at most the supply.",
		"Counters and loop indices.",
		"Wrapping on purpose, in hashes and maths libraries.",
	},
}

var weakRandomness = Rule{
	ID:               segment.WeakRandomness,
	Title:            "Block values decide a draw",
	Level:            Warning,
	SecuritySeverity: 6.5,
	CWE:              []int{330},
	SWC:              120,
	What: "The block's timestamp, number, hash, difficulty, prevrandao, coinbase or gas decides a winner, a prize, a rarity " +
		"or a token id, with nothing unpredictable mixed in.",
	Why: "A contract in the same block reads the same values, works out the result, and plays only when it wins. " +
		"Hashing the values hides nothing.",
	Bad: `contract Flip {
    function play() external payable {
        require(msg.value == 1 ether);
        uint256 roll = uint256(keccak256(abi.encode(block.timestamp, msg.sender)));
        if (roll % 2 == 0) payable(msg.sender).transfer(2 ether);
    }
}`,
	Fix: "Take the bet in one transaction and settle it in another, with a word from a VRF or a commit and reveal.",
	Good: `contract Flip {
    address public immutable coordinator = msg.sender;
    address[] public players;
    mapping(address => uint256) public winnings;

    function play() external payable {
        require(msg.value == 1 ether);
        players.push(msg.sender);
    }

    function settle(uint256 bet, uint256 randomWord) external {
        require(msg.sender == coordinator);
        if (randomWord % 2 == 0) winnings[players[bet]] += 2 ether;
        delete players[bet];
    }
}`,
	Silent: []string{
		"Block values hashed into an id, a key or a salt.",
		"A modulo that measures periods of time.",
		"A word from a VRF.",
	},
	Slither: []string{"weak-prng"},
}

var deploymentAddress = Rule{
	ID:               segment.DeploymentAddress,
	Title:            "Code trusts something untrue about a deployment address",
	Level:            Warning,
	SecuritySeverity: 5.9,
	CWE:              []int{252, 340},
	What: "The result of assembly `create` or `create2` is used with no test for zero, a salted deployment can be " +
		"taken first by someone else, or zero code size is taken as proof of a plain account.",
	Why: "A failed `create` gives address zero and does not revert, so funds and records go to nobody. When anyone can " +
		"deploy with a salt, and neither salt nor init code binds the owner or the settings applied afterwards, an attacker " +
		"deploys first at the address that a victim has already funded. A contract under construction has no code, so it " +
		"passes a code size test. The AF-STip paper names this class (CDAV) without defining it; this definition is ours.",
	Bad: `contract Factory {
    mapping(address => address) public wallets;

    function deploy(bytes memory code) external payable {
        address wallet;
        assembly {
            wallet := create(callvalue(), add(code, 32), mload(code))
        }
        wallets[msg.sender] = wallet;
    }
}`,
	Fix: "Revert when the new address is zero, hash the caller or the initialiser into the salt, and do not tell " +
		"accounts from contracts by code size.",
	Good: `contract Factory {
    mapping(address => address) public wallets;

    function deploy(bytes memory code) external payable {
        address wallet;
        assembly {
            wallet := create(callvalue(), add(code, 32), mload(code))
        }
        require(wallet != address(0));
        wallets[msg.sender] = wallet;
    }
}`,
	Notes: "The result is not tested, but a later high-level call to it would revert.",
	Silent: []string{
		"The result is tested.",
		"The salt hashes the caller or the initialiser, or only an admin deploys.",
		"Code size is used to require a contract, or to decide on a callback.",
		"Code size is tested together with `tx.origin == msg.sender`, which a contract under construction cannot pass.",
	},
}

var timestampDependence = Rule{
	ID:               segment.TimestampDependence,
	Title:            "The block's time decides an outcome",
	Level:            Note,
	SecuritySeverity: 2,
	CWE:              []int{829},
	SWC:              116,
	What:             "`block.timestamp` is stored and used later, or decides a branch that moves funds or sets the return value.",
	Why: "Whoever builds the block sets its time. On Ethereum there is next to no room to move it, so this rule gives only " +
		"notes. A rollup's sequencer has more room; raise the rule's level in `stip-ci.toml` if that matters to you.",
	Bad: `contract Race {
    uint256 public closes = block.timestamp + 1 days;

    function claim() external {
        if (block.timestamp == closes) payable(msg.sender).transfer(address(this).balance);
    }
}`,
	Fix: "Make sure that moving the time by a few seconds, or minutes on a rollup, gains nobody anything.",
	Good: `contract Race {
    uint256 public closes = block.timestamp + 1 days;
    address public winner = msg.sender;

    function claim() external {
        require(block.timestamp >= closes);
        payable(winner).transfer(address(this).balance);
    }
}`,
	Silent:  []string{"A test that only reverts, such as a deadline in a `require`."},
	Slither: []string{"timestamp"},
}
