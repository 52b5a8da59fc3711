pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}
interface IERC721 { function transferFrom(address from, address to, uint256 id) external; }
interface IYield {
    function deposit(uint256 amount, address to) external;
    function withdraw(uint256 amount, address to, address owner) external;
    function exit() external;
}
interface ILender { function withdraw(address asset, uint256 amount, address to) external; }
interface IFeed { function latestAnswer() external view returns (uint256); }

contract Bonds {
    struct Bond { address holder; uint256 amount; uint256 due; bool paid; }

    address admin = msg.sender;
    IERC20 coin;
    IERC721 deeds;
    IYield yield;
    ILender lender;
    uint256 term;
    Bond[] bonds;
    mapping(address => uint256) interest;
    mapping(uint256 => address) lodger;
    mapping(uint256 => uint256) lodgedAt;
    mapping(uint256 => uint256) bounty;

    function setTerm(uint256 next) external { require(msg.sender == admin); term = next; }
    function accrue(address who, uint256 amount) external { require(msg.sender == admin); interest[who] += amount; }
    function setBounty(uint256 task, uint256 amount) external { require(msg.sender == admin); bounty[task] = amount; }

    function buy(uint256 amount) external {
        coin.transferFrom(msg.sender, address(this), amount);
        bonds.push(Bond(msg.sender, amount, block.timestamp + term, false));
    }
    function lodge(uint256 id) external {
        deeds.transferFrom(msg.sender, address(this), id);
        lodger[id] = msg.sender;
        lodgedAt[id] = block.timestamp;
    }

    function redeem(uint256 id) external {
        Bond storage bond = bonds[id];
        require(bond.holder == msg.sender && !bond.paid && bond.due <= block.timestamp);
        bond.paid = true;
        coin.transfer(msg.sender, bond.amount);
    }
    function redeemFor(uint256 id) external {
        Bond storage bond = bonds[id];
        require(!bond.paid && bond.due <= block.timestamp);
        bond.paid = true;
        coin.transfer(bond.holder, bond.amount);
    }
    function doTask(uint256 task) external {
        require(bounty[task] != 0);
        yield.exit();
        coin.transfer(msg.sender, bounty[task]);
    }

    function redeemAny(uint256 id) external { // want access-control
        Bond storage bond = bonds[id];
        require(!bond.paid && bond.due <= block.timestamp);
        bond.paid = true;
        coin.transfer(msg.sender, bond.amount);
    }
    function redeemPart(uint256 id, uint256 amount, address to) external { // want access-control
        require(bonds[id].amount >= amount);
        bonds[id].amount -= amount;
        coin.transfer(to, amount);
    }
    function redeemLate(uint256 id, uint256 amount) external { // want access-control
        require(bonds[id].due <= block.timestamp);
        bonds[id].amount -= amount;
        coin.transfer(msg.sender, amount);
    }
    function release(uint256 id) external { // want access-control
        require(lodgedAt[id] != 0 && lodgedAt[id] + term < block.timestamp);
        deeds.transferFrom(address(this), msg.sender, id);
    }
    function collect(address who) external { coin.transfer(msg.sender, interest[who]); } // want access-control
    function issue(uint256 amount) external { bonds.push(Bond(msg.sender, amount, block.timestamp, false)); } // want access-control
    function pull(uint256 amount) external { yield.withdraw(amount, msg.sender, address(this)); } // want access-control
    function recall(uint256 amount, address to) external { lender.withdraw(address(coin), amount, to); } // want access-control
    function leave(address to) external { // want access-control
        yield.exit();
        coin.transfer(to, coin.balanceOf(address(this)));
    }
}

// It has no admin at all, though others price their loans by it.
contract Feeds {
    mapping(address => IFeed) feeds;

    function choose(address asset, IFeed feed) external { feeds[asset] = feed; } // want access-control
    function priceOf(address asset) external view returns (uint256) { return feeds[asset].latestAnswer() * 1e10; }
}

interface IBooks { function moveOut(address account, uint256 amount) external; }

// The argument that says who began the call is whatever the caller likes.
contract Migrator {
    IBooks books;

    function migrationCallback(address began, address account, bytes calldata data) external { // want access-control
        require(began == address(this));
        books.moveOut(account, abi.decode(data, (uint256)));
    }
}

contract Gated {
    address owner = msg.sender;
    address pool;
    bool open;
    uint256 public totalSupply;
    mapping(address => bool) early;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    modifier whenOpen() { require(open || early[msg.sender]); _; }

    function start() external { require(msg.sender == owner); open = true; }
    function admit(address who) external { require(msg.sender == owner); early[who] = true; }
    function approve(address spender, uint256 amount) external { allowance[msg.sender][spender] = amount; }

    function transferFrom(address from, address to, uint256 amount) external whenOpen { // want access-control
        require(allowance[from][to] >= amount);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }
    function seed(address from) external { // want access-control
        uint256 part = balanceOf[from] / 2;
        balanceOf[from] -= part;
        balanceOf[address(this)] += part;
        IYield(pool).deposit(block.timestamp, msg.sender);
    }
}
