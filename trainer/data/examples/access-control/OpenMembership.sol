pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Anyone may join at the lowest rank, or for a bond.
contract Guild {
    enum Rank { None, Member, Steward }

    IERC20 coin;
    address treasury;
    mapping(address => Rank) ranks;
    mapping(address => bool) solvers;
    mapping(address => bool) relayers;
    mapping(address => uint256) bonds;
    mapping(uint256 => address) bestSolver;
    mapping(uint256 => bytes32) reports;

    constructor() { ranks[msg.sender] = Rank.Steward; }
    function setTreasury(address next) external { require(ranks[msg.sender] == Rank.Steward); treasury = next; }
    function bid(uint256 order) external { require(solvers[msg.sender]); bestSolver[order] = msg.sender; }
    function report(uint256 epoch, bytes32 root) external { require(relayers[msg.sender]); reports[epoch] = root; }

    function join() external { ranks[msg.sender] = Rank.Member; }
    function enrol() external payable {
        require(msg.value >= 1 ether);
        solvers[msg.sender] = true;
        bonds[msg.sender] += msg.value;
    }
    function becomeRelayer() external {
        coin.transferFrom(msg.sender, address(this), 1e22);
        relayers[msg.sender] = true;
    }

    function stepUp() external { ranks[msg.sender] = Rank.Steward; } // want access-control
}

// What callers write under their own address is theirs to give, unless the contract owes them for it.
contract Permits {
    struct Permit { uint160 amount; uint48 expiry; }

    mapping(address => mapping(address => mapping(address => Permit))) permits;
    mapping(address => mapping(address => uint256)) deposits;

    function deposit(address token, uint256 amount) external {
        IERC20(token).transferFrom(msg.sender, address(this), amount);
        deposits[msg.sender][token] += amount;
    }
    function spend(address from, address token, uint160 amount) external {
        require(block.timestamp <= permits[from][token][msg.sender].expiry);
        permits[from][token][msg.sender].amount -= amount;
        deposits[from][token] -= amount;
        IERC20(token).transfer(msg.sender, amount);
    }

    function permit(address token, address spender, uint160 amount, uint48 expiry) external {
        permits[msg.sender][token][spender] = Permit(amount, expiry);
    }

    function book(address token, uint256 amount) external { deposits[msg.sender][token] += amount; } // want access-control
}

// Each terminal keeps its own books here.
contract SharedStore {
    mapping(address => mapping(uint256 => uint256)) public balanceOf;

    function recordPayment(uint256 project, uint256 amount) external { balanceOf[msg.sender][project] += amount; }
    function recordPayout(uint256 project, uint256 amount) external { balanceOf[msg.sender][project] -= amount; }
}

// Anyone may commit to a name, or mark one as lapsed. The price goes straight on, so all ether that is left is change.
contract Registrar {
    address owner = msg.sender;
    address payable treasury;
    uint256 price;
    mapping(bytes32 => uint256) committedAt;
    mapping(uint256 => uint256) endOf;
    mapping(uint256 => bool) lapsed;
    mapping(address => uint256) renewals;

    function configure(address payable next, uint256 cost) external { require(msg.sender == owner); (treasury, price) = (next, cost); }
    function reopen(uint256 name, uint256 end) external { require(msg.sender == owner); (endOf[name], lapsed[name]) = (end, false); }
    function renew(uint256 name, bytes32 commitment) external payable {
        require(!lapsed[name] && committedAt[commitment] != 0 && msg.value >= price);
        renewals[msg.sender] += 1;
        treasury.transfer(price);
    }

    function commit(bytes32 commitment) external {
        require(committedAt[commitment] + 1 days < block.timestamp);
        committedAt[commitment] = block.timestamp;
    }
    function markLapsed(uint256 name) external { require(block.timestamp > endOf[name]); lapsed[name] = true; }
    function refundChange() external payable { payable(msg.sender).transfer(address(this).balance); }

    function lapse(uint256 name) external { lapsed[name] = true; } // want access-control
}
