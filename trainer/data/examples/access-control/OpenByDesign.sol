pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}
interface IMarket {
    function isPaused() external view returns (bool);
    function isSettled(uint256 id) external view returns (bool);
    function demand(address who, bytes4 selector, uint256 detail) external;
}

// Anyone may move it on, but only as another contract, a hash or a vote allows.
contract Relay {
    address owner = msg.sender;
    address immutable self = address(this);
    IMarket market;
    IERC20 coin;
    address payee;
    bytes32 announced;
    uint256 rate;
    uint256 cap;
    bool halted;
    mapping(uint256 => bool) closed;
    mapping(address => uint256) stakes;
    mapping(bytes32 => uint256) votes;
    mapping(bytes32 => mapping(address => bool)) voted;
    mapping(address => address) sponsor;
    mapping(address => bool) sponsors;

    modifier byVote() {
        bytes32 motion = keccak256(msg.data);
        require(stakes[msg.sender] != 0 && !voted[motion][msg.sender]);
        voted[motion][msg.sender] = true;
        votes[motion] += stakes[msg.sender];
        if (votes[motion] > cap) _;
    }
    modifier cleared(uint256 detail) { market.demand(msg.sender, msg.sig, detail); _; }
    modifier throughProxy() { require(address(this) != self); _; }

    function stake(uint256 amount) external {
        require(!halted && !closed[amount] && amount <= cap);
        coin.transferFrom(msg.sender, address(this), amount);
        stakes[msg.sender] += amount;
        coin.transfer(payee, amount * rate / 1e4);
    }

    function halt() external { require(msg.sender == owner); halted = true; }
    function announce(bytes32 digest) external { require(msg.sender == owner); announced = digest; }
    function setMarket(IMarket next) external { require(msg.sender == owner); market = next; }

    function resume() external { require(!market.isPaused()); halted = false; }
    function close(uint256 id) external { require(market.isSettled(id)); closed[id] = true; }
    function applyRate(uint256 next, uint256 salt) external { require(keccak256(abi.encode(next, salt)) == announced); rate = next; }
    function voteRate(uint256 next) external byVote { rate = next; }
    function votePayee(address next) external byVote { payee = next; }
    function setCap(uint256 next) external cleared(next) { cap = next; }
    function pay(address to, uint256 amount) external cleared(amount) { coin.transfer(to, amount); }
    function setPayee(address next) external {
        if (msg.sender != owner) market.demand(msg.sender, msg.sig, 0);
        payee = next;
    }
}

// Its code runs only on the storage of an account that delegates to it.
contract AccountSteps {
    address immutable self = address(this);
    address logic;
    address beneficiary;

    modifier delegated() { require(address(this) != self); _; }

    function setBeneficiary(address next) external delegated { beneficiary = next; }
    function send(IERC20 token, address to, uint256 amount) external delegated { token.transfer(to, amount); }
    function sendEther(address payable to, uint256 amount) external delegated { to.transfer(amount); }
    function forward() external delegated { payable(beneficiary).transfer(address(this).balance); }
}

// A module behind a dispatcher, which puts its own caller at the end of the calldata.
contract Shares {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    function sender() internal pure returns (address who) {
        assembly { who := shr(96, calldataload(sub(calldatasize(), 20))) }
    }
    function approve(address spender, uint256 amount) external { allowance[sender()][spender] = amount; }
    function transferFrom(address from, address to, uint256 amount) external {
        if (from != sender()) allowance[from][sender()] -= amount;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }
}

// It has no admin and holds nothing: whoever deploys it sets it up as they need it.
contract Dial {
    uint256 public reading;
    uint256 public updatedAt;
    uint8 public decimals;
    bool broken;
    mapping(address => uint256) public prices;

    function setReading(uint256 next) external { reading = next; updatedAt = block.timestamp; } // want access-control note
    function setDecimals(uint8 next) external { decimals = next; } // want access-control note
    function setBroken(bool on) external { broken = on; } // want access-control note
    function setPrice(address asset, uint256 price) external { prices[asset] = price; } // want access-control note
    function latest() external view returns (uint256) { require(!broken); return reading; }
}

// Anyone may open a project, and gets a token that stands for it.
contract Projects {
    address owner = msg.sender;
    address renderer;
    uint256 count;
    bool initialising;
    bool initialised;
    mapping(address => uint256) public balanceOf;
    mapping(uint256 => address) public ownerOf;

    modifier whileInitialising() { require(initialising); _; }

    function setRenderer(address next) external { require(msg.sender == owner); renderer = next; }
    function setUpBase(address first) public whileInitialising { owner = first; }
    function setUp() external {
        require(msg.sender == owner && !initialised);
        initialised = true;
        initialising = true;
        setUpBase(msg.sender);
        initialising = false;
    }

    function open(address to) external returns (uint256 id) {
        id = ++count;
        ownerOf[id] = to;
        balanceOf[to] += 1;
    }
}
