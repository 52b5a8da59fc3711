pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
}
interface IJudge { function rule(uint256 claim) external returns (bool); }

contract Registry {
    address keeper = msg.sender;
    address public clerk;
    uint256 public limit;

    function setClerk(address next) external { require(msg.sender == keeper); clerk = next; }
    function setLimit(uint256 next) external { require(msg.sender == keeper); limit = next; }
}

// Its proxy sends the admin's calls here, and everyone else's to other code.
contract CourtAdminLogic {
    bool ready;
    Registry registry;
    IJudge judge;
    IJudge appeals;
    IERC20 bond;
    address treasury;
    address scribe;
    uint256 delay;
    uint256 fee;
    bytes32 rules;
    bool closed;
    mapping(address => bool) barred;

    function initialize(IJudge first, IJudge second, address payee, uint256 wait, uint256 price, bytes32 digest) external { // want access-control note
        require(!ready);
        ready = true;
        judge = first;
        appeals = second;
        treasury = payee;
        delay = wait;
        fee = price;
        rules = digest;
    }

    function setJudge(IJudge next) external { judge = next; } // want access-control note
    function setAppeals(IJudge next) external { appeals = next; next.rule(0); } // want access-control note
    function setTreasury(address next) external { treasury = next; } // want access-control note
    function setScribe(address next) external { scribe = next; } // want access-control note
    function setDelay(uint256 next) external { delay = next; } // want access-control note
    function setFee(uint256 next) external { fee = next; } // want access-control note
    function setRules(bytes32 next) external { rules = next; } // want access-control note
    function setClosed(bool on) external { closed = on; } // want access-control note
    function bar(address who, bool on) external { barred[who] = on; } // want access-control note
    function setClerk(address next) external { registry.setClerk(next); } // want access-control note
    function setLimit(uint256 next) external { registry.setLimit(next); } // want access-control note

    function force(uint256 claim, bytes32 digest) external {
        require(!closed && digest == rules && block.timestamp > delay && !barred[treasury] && scribe != address(0));
        if (!judge.rule(claim)) appeals.rule(claim);
        bond.transfer(treasury, fee);
    }
}

// The same settings, with a guard that was left off three of them.
contract Court {
    address admin = msg.sender;
    Registry registry;
    IJudge judge;
    IERC20 bond;
    address treasury;
    uint256 delay;
    uint256 fee;

    constructor(IJudge first, address payee) { judge = first; treasury = payee; }

    function setDelay(uint256 next) external { require(msg.sender == admin); delay = next; }
    function setFee(uint256 next) external { require(msg.sender == admin); fee = next; }
    function setJudge(IJudge next) external { judge = next; } // want access-control
    function setTreasury(address next) external { treasury = next; } // want access-control
    function setClerk(address next) external { registry.setClerk(next); } // want access-control

    function force(uint256 claim) external {
        require(block.timestamp > delay && judge.rule(claim));
        bond.transfer(treasury, fee);
    }
}

// Each heir says who its manager is.
abstract contract Tolled {
    address payable collector;
    uint256 toll;

    modifier onlyManager() virtual { _; }

    function setCollector(address payable next) external onlyManager { collector = next; }
    function setToll(uint256 next) external onlyManager { toll = next; }
    function pass() external payable { require(msg.value == toll); collector.transfer(toll); }
}

contract Ferry is Tolled {
    address captain = msg.sender;

    modifier onlyManager() override { require(msg.sender == captain); _; }
}

abstract contract Metered {
    address payable collector;

    modifier onlyManager() virtual { _; }

    function setCollector(address payable next) external onlyManager { collector = next; } // want access-control
    function pass() external payable { collector.transfer(msg.value); }
}

// It was meant to supply the guard.
contract Tunnel is Metered {}

// A base for other projects to build on.
abstract contract Rescuable {
    IJudge judge;

    modifier onlyRescuer() virtual { _; }

    function setJudge(IJudge next) external onlyRescuer { judge = next; }
    function rescue(IERC20 token, address to, uint256 amount) external onlyRescuer { token.transfer(to, amount); }
    function ask(uint256 claim) external { judge.rule(claim); }
}

// It is deployed as it is, so nothing supplies the guard.
contract Turnpike {
    address payable collector;

    modifier onlyManager() virtual { _; }

    function setCollector(address payable next) external onlyManager { collector = next; } // want access-control
    function pass() external payable { collector.transfer(msg.value); }
}

// Steps that a timelock runs by delegatecall. By themselves they have no rights and no funds.
contract RaiseLimitAction {
    Registry immutable registry;
    IERC20 immutable coin;

    constructor(Registry r, IERC20 c) { registry = r; coin = c; }

    function perform(uint256 limit) external { registry.setLimit(limit); }
    function appoint(Registry other, address clerk) external { other.setClerk(clerk); }
    function fund(address to, uint256 amount) external { coin.transfer(to, amount); }
}
