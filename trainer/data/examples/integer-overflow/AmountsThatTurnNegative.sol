pragma solidity ^0.8.19;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPool {
    function swap(address to, bool zeroForOne, int256 amount, uint160 limit, bytes calldata data) external returns (int256, int256);
}

contract DividedLocks {
    struct Lock { int128 amount; uint64 end; address holder; }
    mapping(uint256 => Lock) public locks;
    uint256 public count;

    function lockEther() external payable {
        locks[++count] = Lock(int128(int256(msg.value)), uint64(block.timestamp + 365 days), msg.sender);
    }

    function divide(uint256 id, uint128 part) external {
        Lock storage lock = locks[id];
        require(lock.holder == msg.sender);
        int128 moved = int128(part); // want integer-overflow
        require(moved < lock.amount);
        lock.amount -= moved;
        locks[++count] = Lock(moved, lock.end, msg.sender);
    }

    function divideWithinRange(uint256 id, uint128 part) external {
        Lock storage lock = locks[id];
        require(lock.holder == msg.sender);
        int128 moved = int128(part);
        require(moved > 0 && moved < lock.amount);
        lock.amount -= moved;
        locks[++count] = Lock(moved, lock.end, msg.sender);
    }
}

contract SignedShares {
    mapping(address => int256) public shares;
    int256 public issued;
    IERC20 public token;

    function retire(uint256 count) external {
        int256 retired = int256(count); // want integer-overflow
        if (retired > shares[msg.sender]) revert();
        shares[msg.sender] -= retired;
        issued -= retired;
    }

    function give(address to, uint256 count) external {
        int256 given = int256(count); // want integer-overflow
        require(shares[msg.sender] >= given);
        shares[msg.sender] -= given;
        shares[to] += given;
    }

    function buy(uint256 count) external {
        token.transferFrom(msg.sender, address(this), count * 1e6);
        shares[msg.sender] += int256(count);
        issued += int256(count);
    }

    function sell(uint256 count) external {
        shares[msg.sender] -= int256(count);
        require(shares[msg.sender] >= 0);
        token.transfer(msg.sender, count * 1e6);
    }
}

contract Exposure {
    mapping(address => int256) public debt;
    mapping(address => uint256) public held;
    mapping(address => int256) public target;
    IPool public pool;

    function _shift(address account, int256 by) private { debt[account] += by; }

    function takeOver(address from, uint256 amount) external {
        _shift(from, -int256(amount)); // want integer-overflow
        _shift(msg.sender, int256(amount)); // want integer-overflow
    }

    function repay(uint256 amount) external {
        held[msg.sender] -= amount;
        _shift(msg.sender, -int256(amount));
    }

    // A negative amount is only an order of the other kind, which the caller pays for as well.
    function trade(uint256 amount, uint256 least) external {
        (, int256 received) = pool.swap(msg.sender, true, int256(amount), 0, abi.encode(msg.sender));
        require(-received >= 0 && uint256(-received) >= least);
    }
}

contract Correction {
    mapping(address => uint256) public balance;
    mapping(address => int256) public correction;
    uint256 public perShare;

    function move(address to, uint256 amount) external {
        balance[msg.sender] -= amount;
        balance[to] += amount;
        int256 owed = int256(perShare * amount);
        correction[msg.sender] += owed;
        correction[to] -= owed;
    }
}

contract Quotas {
    mapping(address => uint256) public quota;
    mapping(address => int256) public lent;
    mapping(uint256 => int256) public support;
    mapping(address => int256) public voice;
    int256 public stock = 1_000_000;

    function _plus(uint256 x, int256 y) private pure returns (uint256) { return y < 0 ? x - uint256(-y) : x + uint256(y); }

    function giveUp(uint256 count) external {
        quota[msg.sender] = _plus(quota[msg.sender], -int256(count)); // want integer-overflow
    }

    function back(uint256 cause, uint256 votes) external {
        int256 spent = int256(votes); // want integer-overflow
        voice[msg.sender] -= spent;
        if (voice[msg.sender] < 0) revert();
        support[cause] += spent;
    }

    function borrow(uint256 units) external {
        int256 wanted = int256(units); // want integer-overflow
        if (wanted > stock) wanted = stock;
        stock -= wanted;
        lent[msg.sender] += wanted;
    }
}
