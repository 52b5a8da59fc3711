pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

contract Orchard {
    struct Plot { uint256 amount; uint256 debt; }

    address owner = msg.sender;
    IERC20 immutable seed;
    IERC20 immutable fruit;
    address rescueWallet;
    address migrator;
    uint256 perShare;
    uint256 perBlock;
    uint256 lastBlock;
    uint256 planted;
    uint256 lockTime;
    mapping(address => Plot) plots;
    mapping(address => uint256) bonus;

    modifier onlyOwner() { require(msg.sender == owner); _; }

    constructor(IERC20 s, IERC20 f) { seed = s; fruit = f; }

    function grow() public {
        if (planted > 0) perShare += (block.number - lastBlock) * perBlock * 1e12 / planted;
        lastBlock = block.number;
    }

    function plant(uint256 amount) external {
        seed.transferFrom(msg.sender, address(this), amount);
        _record(msg.sender, amount);
    }

    function _record(address who, uint256 amount) public { // want access-control
        grow();
        plots[who].amount += amount;
        plots[who].debt += amount * perShare / 1e12;
        planted += amount;
    }

    function uproot(uint256 amount) external {
        require(block.timestamp > lockTime);
        grow();
        Plot storage plot = plots[msg.sender];
        uint256 due = plot.amount * perShare / 1e12 - plot.debt + bonus[msg.sender];
        bonus[msg.sender] = 0;
        plot.amount -= amount;
        plot.debt = plot.amount * perShare / 1e12;
        planted -= amount;
        seed.transfer(msg.sender, amount);
        fruit.mint(msg.sender, due);
    }

    function setRescueWallet(address wallet) external onlyOwner { rescueWallet = wallet; }
    function setMigrator(address next) external onlyOwner { migrator = next; }
    function setLock(uint256 until) external onlyOwner { lockTime = until; }
    function grant(address who, uint256 amount) external onlyOwner { bonus[who] += amount; }
    function revoke(address who) external onlyOwner { bonus[who] = 0; }
    function airdrop(address who, uint256 amount) external onlyOwner { fruit.mint(who, amount); }

    function setPerBlock(uint256 rate) external { grow(); perBlock = rate; } // want access-control
    function grantMany(address[] calldata all, uint256 each) external { // want access-control
        for (uint256 i; i < all.length; i++) bonus[all[i]] += each;
    }
    function rescue(IERC20 token) external { token.transfer(rescueWallet, token.balanceOf(address(this))); } // want access-control
    function drain() external { seed.transfer(msg.sender, seed.balanceOf(address(this))); } // want access-control
    function drainTo(IERC20 token, address to, uint256 amount) external { token.transfer(to, amount); } // want access-control
    function punish(address who, uint256 amount) external { fruit.burn(who, amount); } // want access-control
    function reward(address who, uint256 amount, address by) external { // want access-control
        require(by == migrator);
        fruit.mint(who, amount);
    }

    function rescueStray(IERC20 token) external {
        require(token != seed);
        token.transfer(rescueWallet, token.balanceOf(address(this)));
    }
}

contract Clover {
    address owner = msg.sender;
    address pair;
    address wallet;
    address bridge;
    IERC20 dollar;
    uint256 public totalSupply;
    uint256 tax;
    bool trading;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => bool) untaxed;
    mapping(address => bool) frozen;

    modifier onlyOwner() { require(msg.sender == owner); _; }

    function approve(address spender, uint256 amount) external returns (bool) { allowance[msg.sender][spender] = amount; return true; }
    function transfer(address to, uint256 amount) external returns (bool) { move(msg.sender, to, amount); return true; }
    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        move(from, to, amount);
        return true;
    }

    function move(address from, address to, uint256 amount) public { // want access-control
        require(!frozen[from] && (trading || untaxed[from]));
        uint256 fee = to == pair && !untaxed[from] ? amount * tax / 100 : 0;
        balanceOf[from] -= amount;
        balanceOf[to] += amount - fee;
        balanceOf[wallet] += fee;
    }

    function setTax(uint256 next) external onlyOwner { tax = next; }
    function setWallet(address next) external onlyOwner { wallet = next; }
    function setBridge(address next) external onlyOwner { bridge = next; }
    function setUntaxed(address who, bool on) external onlyOwner { untaxed[who] = on; }
    function thaw(address who) external onlyOwner { frozen[who] = false; }
    function collect(uint256 amount) external onlyOwner { dollar.transfer(wallet, amount); }

    function setPair(address next) external { pair = next; } // want access-control
    function freeze(address who) external { frozen[who] = true; } // want access-control
    function setTrading(bool on) external { trading = on; } // want access-control
    function widen(address holder, uint256 amount) external { allowance[holder][msg.sender] += amount; } // want access-control
    function clearDollars() external { dollar.transfer(msg.sender, dollar.balanceOf(address(this))); } // want access-control
    function issue() external { totalSupply += 1e24; balanceOf[msg.sender] += 1e24; } // want access-control
    function bridgeOut(address from, uint256 amount, address via) external { // want access-control
        require(via == bridge);
        balanceOf[from] -= amount;
        totalSupply -= amount;
    }
}

// Whoever calls it can only hurry fees to where they belong.
contract FeeBox {
    address owner = msg.sender;
    address treasury;

    function setTreasury(address next) external { require(msg.sender == owner); treasury = next; }
    function flush(IERC20 token) external { token.transfer(treasury, token.balanceOf(address(this))); }
    function flushSome(IERC20 token, uint256 amount) external { token.transfer(treasury, amount); }
}
