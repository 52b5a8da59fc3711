pragma solidity ^0.8.22;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IManager {
    function addPosition(address payer, int24 tick, uint128 liquidity) external;
}

interface IFeed {
    function priceAt(uint80 round) external view returns (uint256);
}

contract Deeds {
    struct Holder { uint64 balance; uint64 burned; }
    mapping(uint256 => address) ownerOf;
    mapping(address => Holder) holders;
    mapping(address => uint256) count;
    uint256 next;

    function mint() external {
        ownerOf[next++] = msg.sender;
        holders[msg.sender].balance += 1;
        count[msg.sender] += 1;
    }

    function transfer(address from, address to, uint256 id) external {
        if (ownerOf[id] != from || msg.sender != from) revert();
        unchecked {
            holders[from].balance -= 1;
            holders[to].balance += 1;
        }
        ownerOf[id] = to;
    }

    function reclaim(uint256 id) external {
        address holder = ownerOf[id];
        require(holder != address(0));
        unchecked {
            count[holder]--;
        }
        delete ownerOf[id];
    }
}

contract Salaries {
    struct Salary { uint128 funded; uint128 taken; uint128 rate; uint40 since; IERC20 token; address payee; }
    mapping(uint256 => Salary) salaries;
    mapping(IERC20 => uint256) public owedInAll;

    function fund(uint256 id, uint128 amount) external {
        salaries[id].funded += amount;
        unchecked {
            owedInAll[salaries[id].token] += amount;
        }
        salaries[id].token.transferFrom(msg.sender, address(this), amount);
    }

    function earned(uint256 id) public view returns (uint256) {
        uint256 accrued = salaries[id].rate * (block.timestamp - salaries[id].since) - salaries[id].taken;
        if (salaries[id].since > block.timestamp) return 0;
        return accrued * 9 / 10 > salaries[id].funded ? salaries[id].funded : accrued * 9 / 10;
    }

    function take(uint256 id, uint128 amount) external {
        if (amount > earned(id)) revert();
        IERC20 token = salaries[id].token;
        unchecked {
            salaries[id].funded -= amount;
            salaries[id].taken += amount;
            owedInAll[token] -= amount;
        }
        token.transfer(salaries[id].payee, amount);
    }
}

// The manager collects what the liquidity costs, and caps it for each tick.
contract RangeOrders {
    IManager public immutable manager;
    mapping(int24 => uint128) public total;
    mapping(int24 => mapping(address => uint128)) public placed;

    constructor(IManager trusted) { manager = trusted; }

    function place(int24 tick, uint128 liquidity) external {
        unchecked {
            total[tick] += liquidity;
            placed[tick][msg.sender] += liquidity;
        }
        manager.addPosition(msg.sender, tick, liquidity);
    }
}

contract RoundReader {
    IFeed public feed;
    mapping(uint256 => uint256) public before;

    function record(uint256 round) external {
        uint256 phase = round >> 64;
        uint64 step = uint64(round) - 1;
        before[round] = feed.priceAt(uint80(phase * 2 ** 64 + step) & type(uint80).max);
    }
}
