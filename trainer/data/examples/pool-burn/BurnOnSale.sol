// SPDX-License-Identifier: MIT
// Tokens that take units out of their pool whenever someone sells, beside ones that only tax the sale.
pragma solidity ^0.8.20;

interface IPair {
    function sync() external;
}

interface IFactory {
    function createPair(address a, address b) external returns (address);
}

abstract contract Ledger {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;
    address public owner = msg.sender;
    address constant DEAD = address(0xdead);

    function _move(address from, address to, uint256 amount) internal {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }

    function _burn(address from, uint256 amount) internal {
        balanceOf[from] -= amount;
        totalSupply -= amount;
    }
}

contract BurnsWhatIsSold is Ledger {
    address public pair;

    constructor(IFactory factory, address usd) {
        pair = factory.createPair(address(this), usd);
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        if (to == pair) {
            _move(pair, DEAD, amount * 9 / 10);
            IPair(pair).sync();
        }
        _move(msg.sender, to, amount);
    }
}

contract BurnsWithNoSync is Ledger {
    address public immutable pair;

    constructor(IFactory factory, address usd) {
        pair = factory.createPair(address(this), usd);
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        if (to == pair) {
            _burn(pair, amount / 2);
        }
        _move(msg.sender, to, amount);
    }
}

contract BurnsAfterTheSale is Ledger {
    address public pair;
    uint256 public rate = 8;

    function setPair(address next) external {
        require(msg.sender == owner);
        pair = next;
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        _move(msg.sender, to, amount);
        if (to == pair) {
            _burn(pair, balanceOf[pair] * rate / 100);
        }
    }
}

contract BurnsFromAnyListedPool is Ledger {
    mapping(address => bool) public isPool;

    function list(address pool) external {
        require(msg.sender == owner);
        isPool[pool] = true;
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        if (isPool[to]) {
            _burn(to, amount);
            IPair(to).sync();
        }
        _move(msg.sender, to, amount);
    }
}

contract BurnsEarlierSales is Ledger {
    address public pair;
    uint256 public pending;

    constructor(address pool) {
        pair = pool;
    }

    function transfer(address to, uint256 amount) external { // want pool-burn
        if (to == pair) {
            pending += amount;
        } else if (msg.sender != pair && pending > 0) {
            _move(pair, DEAD, pending);
            pending = 0;
            IPair(pair).sync();
        }
        _move(msg.sender, to, amount);
    }

    function flush() external { // want pool-burn
        uint256 amount = pending;
        pending = 0;
        _burn(pair, amount);
        IPair(pair).sync();
    }

    function flushQuietly() external { // want pool-burn
        _burn(pair, pending);
        pending = 0;
    }

    function flushAsOwner() external {
        require(msg.sender == owner);
        _burn(pair, pending);
        pending = 0;
        IPair(pair).sync();
    }
}

contract BurnsEarlierSalesDaily is Ledger {
    address public pair;
    uint256 public pending;
    uint256 public last;

    constructor(address pool) {
        pair = pool;
    }

    function transfer(address to, uint256 amount) external {
        if (to == pair) {
            pending += amount / 2;
        }
        _move(msg.sender, to, amount);
    }

    function flush() external { // want pool-burn
        require(block.timestamp > last + 1 days);
        last = block.timestamp;
        _burn(pair, pending);
        pending = 0;
        IPair(pair).sync();
    }
}

contract TaxesTheTrade is Ledger {
    address public pair;
    address public treasury;

    constructor(IFactory factory, address usd) {
        pair = factory.createPair(address(this), usd);
        treasury = msg.sender;
    }

    function transfer(address to, uint256 amount) external {
        uint256 fee = amount / 50;
        if (msg.sender == pair) {
            _move(pair, treasury, fee);
            _move(pair, to, amount - fee);
        } else {
            _move(msg.sender, to, amount);
        }
    }

    function transferFrom(address from, address to, uint256 amount) external {
        if (from == pair) {
            _burn(pair, amount / 100);
            amount -= amount / 100;
        }
        _move(from, to, amount);
    }
}

contract BurnsFromTheSeller is Ledger {
    address public pair;

    constructor(address pool) {
        pair = pool;
    }

    function transfer(address to, uint256 amount) external {
        if (to == pair) {
            _burn(msg.sender, amount / 20);
            amount -= amount / 20;
            IPair(pair).sync();
        }
        _move(msg.sender, to, amount);
    }
}

contract PaysFromAReserve is Ledger {
    address public pair;
    address public reserve;

    constructor(address pool, address wallet) {
        pair = pool;
        reserve = wallet;
    }

    function transfer(address to, uint256 amount) external {
        if (msg.sender == pair) {
            _move(reserve, to, amount / 100);
        }
        _move(msg.sender, to, amount);
    }

    function topUp() external {
        _move(reserve, pair, 1e18);
        IPair(pair).sync();
    }
}

contract ExemptsItsTreasury is Ledger {
    address public treasury;
    mapping(address => uint256) public owed;

    constructor(address wallet) {
        treasury = wallet;
    }

    function transfer(address to, uint256 amount) external {
        if (to != treasury) {
            owed[msg.sender] += amount / 100;
        }
        _move(msg.sender, to, amount);
    }

    function claim() external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        _move(treasury, msg.sender, amount);
    }

    function sell(uint256 amount) external payable {
        require(msg.value == amount * 2);
        _move(treasury, msg.sender, amount);
    }
}
