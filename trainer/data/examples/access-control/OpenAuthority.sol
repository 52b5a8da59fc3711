pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
}

contract OpenOwner {
    address owner = msg.sender;
    function setOwner(address next) external { owner = next; } // want access-control
    function sweep(IERC20 token, uint256 amount) external { require(msg.sender == owner); token.transfer(owner, amount); }
}

contract TwoStepOwner {
    address owner;
    address pending;
    uint256 fee;
    constructor() { owner = msg.sender; }
    function nominate(address next) external { require(msg.sender == owner); pending = next; }
    function accept() external { require(msg.sender == pending); owner = pending; pending = address(0); }
    function setFee(uint256 next) external { require(msg.sender == owner); fee = next; }
}

contract OpenNomination {
    address owner;
    address pending;
    constructor() { owner = msg.sender; }
    function nominate(address next) external { pending = next; } // want access-control
    function accept() external { require(msg.sender == pending); owner = pending; }
    function drain() external { require(msg.sender == owner); payable(owner).transfer(address(this).balance); }
}

contract OpenMinters {
    IERC20 token;
    mapping(address => bool) minters;
    constructor(IERC20 t) { token = t; minters[msg.sender] = true; }
    function addMinter(address who) external { minters[who] = true; } // want access-control
    function mint(address to, uint256 amount) external { require(minters[msg.sender]); token.mint(to, amount); }
}

contract OpenRoles {
    bytes32 constant KEEPER = keccak256("KEEPER");
    mapping(bytes32 => mapping(address => bool)) roles;
    uint256 public rate;
    function becomeKeeper() external { roles[KEEPER][msg.sender] = true; } // want access-control
    function setRate(uint256 next) external { require(roles[KEEPER][msg.sender]); rate = next; }
}

contract Club {
    mapping(address => bool) members;
    mapping(address => uint256) dues;
    function join() external { require(!members[msg.sender]); members[msg.sender] = true; }
    function pay() external payable { require(members[msg.sender]); dues[msg.sender] += msg.value; }
}

contract BrokenGuards {
    address owner;
    address payable treasury;
    uint256 fee;
    mapping(address => uint256) rank;
    constructor() { owner = msg.sender; }

    modifier empty() { _; }
    modifier unrequired() { msg.sender == owner; _; }
    modifier inverted() { require(msg.sender != owner); _; }

    function first(address payable next) external empty { treasury = next; } // want access-control
    function second(uint256 next) external unrequired { fee = next; } // want access-control
    function third(uint256 next) external inverted { fee = next; } // want access-control
    function fourth(address caller, uint256 next) external { require(caller == owner); fee = next; } // want access-control
    function fifth(uint256 next) external { require(rank[msg.sender] > 0 || rank[msg.sender] <= 3); fee = next; } // want access-control
    function sixth(uint256 next) external { require(msg.sender == tx.origin); fee = next; } // want access-control
    function right(uint256 next) external { if (msg.sender != owner) revert(); fee = next; }
    function quiet(uint256 next) external { if (msg.sender == owner) fee = next; }
    function pay() external payable { treasury.transfer(msg.value * fee / 100); }
}

contract OriginGuards {
    address owner = msg.sender;
    uint256 fee;
    mapping(address => bool) admins;
    mapping(address => uint256) visits;

    function send(address payable to, uint256 amount) external { require(tx.origin == owner); to.transfer(amount); } // want access-control
    function setFee(uint256 next) external { require(msg.sender == owner || tx.origin == owner); fee = next; } // want access-control
    function appoint(address who) external { require(admins[tx.origin]); admins[who] = true; } // want access-control
    function both(uint256 next) external { require(msg.sender == owner && tx.origin == owner); fee = next; }
    function direct(uint256 next) external { require(tx.origin == msg.sender && tx.origin == owner); fee = next; }
    function visit() external payable { require(tx.origin == msg.sender && msg.value >= fee); visits[msg.sender]++; }
}

contract Mortal {
    address payable owner = payable(msg.sender);
    function close() external { selfdestruct(owner); } // want access-control
    function closeTo(address payable to) external { selfdestruct(to); } // want access-control
    function retire() external { require(msg.sender == owner); selfdestruct(owner); }
}

contract Forwarded {
    address owner = msg.sender;
    address forwarder;
    uint256 public rate;
    function sender() internal view returns (address) {
        return msg.sender == forwarder ? address(bytes20(msg.data[msg.data.length - 20:])) : msg.sender;
    }
    function setForwarder(address next) external { forwarder = next; } // want access-control
    function setRate(uint256 next) external { require(sender() == owner); rate = next; }
}

contract OriginWhileDeploying {
    address guardian = msg.sender;
    bool deployed;
    mapping(address => bool) modules;
    mapping(bytes32 => address) addresses;

    function set(bytes32 key, address value) external { // want access-control note
        if (deployed) require(modules[msg.sender]);
        else require(modules[msg.sender] || tx.origin == guardian);
        addresses[key] = value;
    }
    function finish() external { require(msg.sender == guardian); deployed = true; }
}

contract IdleGuards {
    address owner = msg.sender;
    address keeper;
    IERC20 token;
    mapping(address => bool) managers;

    modifier onlyKeeper() { _; }
    function isManager(address who) internal view returns (bool) { return managers[who]; }

    function harvest() external onlyKeeper { token.mint(keeper, 1e18); } // want access-control
    function rebalance() external { isManager(msg.sender); token.transfer(keeper, 1e18); } // want access-control
    function setKeeper(address next) external { require(msg.sender == next || msg.sender == owner); keeper = next; } // want access-control
    function setManager(address who) external { require(msg.sender == owner); managers[who] = true; }
}
