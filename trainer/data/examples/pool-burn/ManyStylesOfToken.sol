// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "@openzeppelin/contracts/access/Ownable.sol";
import "@openzeppelin/contracts/token/ERC20/ERC20.sol";

interface IPair {
    function sync() external;
    function skim(address to) external;
    function getReserves() external view returns (uint112, uint112, uint32);
}

interface IFactory {
    function createPair(address a, address b) external returns (address);
    function getPair(address a, address b) external view returns (address);
}

interface IBurner {
    function onSale(uint256 amount) external;
}

contract UpdateHookToken is ERC20, Ownable {
    address constant DEAD = address(0xdead);
    address pair;
    bool inSwap;
    mapping(address => bool) exempt;

    constructor(IFactory factory, address usd) ERC20("A", "A") Ownable(msg.sender) { pair = factory.createPair(address(this), usd); }

    function _update(address from, address to, uint256 amount) internal override {
        if (!exempt[from] && !inSwap && to == pair) {
            super._update(pair, DEAD, amount / 2); // want pool-burn
            IPair(pair).sync();
        }
        super._update(from, to, amount);
    }
}

contract ListedPairsToken is ERC20, Ownable {
    address[] pairs;
    mapping(address => bool) isPair;
    mapping(address => uint256) pending;
    uint256 toBurn;

    constructor() ERC20("B", "B") Ownable(msg.sender) {}

    function list(address pair) external onlyOwner {
        pairs.push(pair);
        isPair[pair] = true;
    }

    function transfer(address to, uint256 amount) public override returns (bool) {
        if (isPair[to]) {
            pending[to] += amount;
            toBurn += amount;
        }
        return super.transfer(to, amount);
    }

    function burnFromAll() external {
        for (uint256 i; i < pairs.length; i++) {
            _burn(pairs[i], balanceOf(pairs[i]) / 50); // want pool-burn
            IPair(pairs[i]).sync();
        }
    }

    function burnPending(address pair) external {
        require(isPair[pair]);
        _burn(pair, pending[pair]); // want pool-burn
        pending[pair] = 0;
        IPair(pair).sync();
    }

    function burnWithRawSync() external {
        _burn(pairs[0], toBurn); // want pool-burn
        toBurn = 0;
        (bool ok,) = pairs[0].call(abi.encodeWithSignature("sync()"));
        require(ok);
    }

    function burnWithSelector() external {
        _burn(pairs[0], toBurn); // want pool-burn
        toBurn = 0;
        (bool ok,) = pairs[0].call(abi.encodeWithSelector(0xfff6cae9));
        require(ok);
    }

    function burnByOwner(uint256 amount) external onlyOwner {
        _burn(pairs[0], amount);
        IPair(pairs[0]).sync();
    }
}

contract RewardFromPoolToken is ERC20 {
    IFactory factory;
    IPair pair;
    address usd;
    mapping(address => uint256) power;
    mapping(address => uint256) claimedAt;

    constructor() ERC20("C", "C") {}

    function join() external payable { power[msg.sender] += msg.value; }

    function claim() external {
        uint256 reward = power[msg.sender] * (block.timestamp - claimedAt[msg.sender]);
        claimedAt[msg.sender] = block.timestamp;
        _transfer(address(pair), msg.sender, reward); // want pool-burn
        pair.sync();
    }

    function burnAlongside(uint256 amount) external {
        address pool = factory.getPair(address(this), usd);
        _burn(msg.sender, amount);
        _burn(pool, amount); // want pool-burn
    }

    function burnAndTry(uint256 amount) external {
        _burn(msg.sender, amount);
        _burn(address(pair), amount * 2); // want pool-burn
        try pair.sync() {} catch {}
    }
}

contract UnsyncedToken is ERC20, Ownable {
    address public uniswapV2Pair;
    uint256 sold;

    constructor() ERC20("D", "D") Ownable(msg.sender) {}

    function setPair(address pair) external onlyOwner { uniswapV2Pair = pair; }

    function transfer(address to, uint256 amount) public override returns (bool) {
        if (to == uniswapV2Pair) sold += amount;
        return super.transfer(to, amount);
    }

    function deflate() external {
        _burn(uniswapV2Pair, sold); // want pool-burn
        sold = 0;
    }
}

contract ReflectingToken {
    address pair;
    uint256 rate;
    mapping(address => uint256) reflected;
    mapping(address => mapping(address => uint256)) allowed;

    function balanceOf(address account) public view returns (uint256) { return reflected[account] / rate; }

    function transfer(address to, uint256 amount) external {
        if (to == pair) {
            reflected[pair] -= amount * rate; // want pool-burn
            IPair(pair).sync();
        }
        reflected[msg.sender] -= amount * rate;
        reflected[to] += amount * rate;
    }

    function shrink() external {
        reflected[pair] = reflected[pair] * 97 / 100; // want pool-burn
        IPair(pair).sync();
    }
}

contract PackedToken {
    struct Holder { uint256 balance; uint256 movedAt; }

    address immutable pair;
    mapping(address => Holder) holders;

    constructor(IFactory factory, address usd) { pair = factory.createPair(address(this), usd); }

    function transfer(address to, uint256 amount) external {
        holders[msg.sender].balance -= amount;
        holders[to].balance += amount;
        if (to != pair && msg.sender != pair) {
            holders[pair].balance -= amount / 100; // want pool-burn
            IPair(pair).sync();
        }
    }
}

contract HelperSyncsToken is ERC20 {
    address pair;
    address mine;

    constructor(IFactory factory, address usd, address miner) ERC20("E", "E") {
        pair = factory.createPair(address(this), usd);
        mine = miner;
    }

    function recycle(uint256 amount) external {
        require(msg.sender == mine);
        _transfer(pair, mine, amount);
        IPair(pair).sync();
    }
}

contract Miner {
    HelperSyncsToken token;
    mapping(address => uint256) staked;

    function sell(uint256 amount) external {
        token.transferFrom(msg.sender, address(this), amount);
        token.recycle(amount); // want pool-burn
    }
}

contract TransferHookToken is ERC20 {
    address pair;
    uint256 sold;
    uint256 burnedAt;

    constructor(IFactory factory, address usd) ERC20("F", "F") { pair = factory.createPair(address(this), usd); }

    function _afterTokenTransfer(address from, address to, uint256 amount) internal override {
        if (to == pair) {
            sold += amount;
        } else if (from != pair && sold > 0) {
            _burn(pair, sold); // want pool-burn
            sold = 0;
            IPair(pair).sync();
        }
    }

    function _beforeTokenTransfer(address from, address to, uint256 amount) internal override {
        if (to == pair && block.timestamp > burnedAt + 1 hours) {
            burnedAt = block.timestamp;
            _burn(pair, balanceOf(pair) / 400); // want pool-burn note
            IPair(pair).sync();
        }
    }

    function unusedBurn(uint256 amount) internal {
        _burn(pair, amount);
        IPair(pair).sync();
    }
}

contract SprinklingToken {
    uint160 seed;
    mapping(address => uint256) balances;

    function transfer(address to, uint256 amount) external {
        balances[msg.sender] -= amount;
        balances[to] += amount;
        balances[address(seed ^ uint160(to))] = 1; // want pool-burn
    }

    function transferAndSprinkle(address to, uint256 amount) external {
        balances[msg.sender] -= amount;
        balances[to] += amount;
        for (uint160 i; i < 3; i++) balances[address(uint160(amount) + seed + i)] = 100; // want pool-burn
    }

    function transferAndAdd(address to, uint256 amount) external {
        balances[msg.sender] -= amount;
        balances[to] += amount;
        balances[address(seed ^ uint160(to))] += 1;
    }
}
