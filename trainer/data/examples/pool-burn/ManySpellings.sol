// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// The pool is named, debited and synced in many ways.

interface IPair {
    function sync() external;
    function skim(address) external;
}
interface IBurnable {
    function balanceOf(address) external view returns (uint256);
    function burn(address, uint256) external;
    function recycle(uint256) external;
    function transferFrom(address, address, uint256) external returns (bool);
}

abstract contract Ledger {
    mapping(address => uint256) internal held;
    uint256 public totalSupply;
    address constant DEAD = address(0xdead);
    function balanceOf(address who) public view returns (uint256) { return held[who]; }
    function move(address from, address to, uint256 amount) internal { held[from] -= amount; held[to] += amount; }
    function destroy(address from, uint256 amount) internal { held[from] -= amount; totalSupply -= amount; }
}

contract SyncsInLowLevelCall is Ledger {
    address market;
    function transfer(address to, uint256 amount) external { // want pool-burn
        if (to == market) {
            destroy(market, amount / 2);
            (bool ok,) = market.call(abi.encodeWithSignature("sync()"));
            require(ok);
        }
        move(msg.sender, to, amount);
    }
}

contract SyncsBySelector is Ledger {
    address market;
    function deflate() external { // want pool-burn
        move(market, DEAD, held[market] / 100);
        (bool ok,) = market.call(abi.encodeWithSelector(0xfff6cae9));
        require(ok);
    }
}

contract ListedPools is Ledger {
    mapping(address => bool) isPool;
    function transfer(address to, uint256 amount) external { // want pool-burn
        if (isPool[to]) {
            move(to, DEAD, amount * 30 / 100);
            try IPair(to).sync() {} catch {}
        }
        move(msg.sender, to, amount);
    }
}

contract PoolsInArray is Ledger {
    address[] pairs;
    function transfer(address to, uint256 amount) external { move(msg.sender, to, amount); }
    function rebase() external { // want pool-burn
        for (uint256 i; i < pairs.length; i++) {
            held[pairs[i]] = held[pairs[i]] * 99 / 100;
            IPair(pairs[i]).sync();
        }
    }
}

contract NeverSyncs is Ledger {
    address uniswapV2Pair;
    function transfer(address to, uint256 amount) external { // want pool-burn
        move(msg.sender, to, amount);
        if (msg.sender != uniswapV2Pair && to != uniswapV2Pair) destroy(uniswapV2Pair, amount / 20);
    }
}

contract BurnMirroredInPool is Ledger {
    address pair;
    function burn(uint256 amount) external { // want pool-burn
        destroy(msg.sender, amount);
        destroy(pair, amount);
        IPair(pair).sync();
    }
}

contract RewardsComeFromPool is Ledger {
    address pair;
    mapping(address => uint256) since;
    function claim() external { // want pool-burn
        uint256 due = held[msg.sender] * (block.timestamp - since[msg.sender]) / 100 days;
        since[msg.sender] = block.timestamp;
        move(pair, msg.sender, due);
        IPair(pair).sync();
    }
}

contract DeskBurnsFromPool {
    IBurnable coin; address pair;
    function sell(uint256 amount) external { // want pool-burn
        coin.transferFrom(msg.sender, address(this), amount);
        coin.burn(pair, amount);
        IPair(pair).sync();
    }
}

contract DeskRecyclesFromPool {
    IBurnable coin; address pair;
    function sell(uint256 amount) external { // want pool-burn
        coin.transferFrom(msg.sender, pair, amount);
        coin.transferFrom(pair, address(this), amount);
        IPair(pair).sync();
    }
}

contract CatchesUpWithTheClock is Ledger {
    address pair; uint256 last;
    function transfer(address to, uint256 amount) external { // want pool-burn
        if (block.timestamp > last + 1 hours && msg.sender != pair) {
            destroy(pair, held[pair] / 200);
            IPair(pair).sync();
        }
        move(msg.sender, to, amount);
    }
}

contract SetsPoolBalance is Ledger {
    address pair; uint256 target;
    function transfer(address to, uint256 amount) external { move(msg.sender, to, amount); }
    function level() external { // want pool-burn
        if (held[pair] > target) held[pair] = target;
        IPair(pair).sync();
    }
}

contract ReflectionDebitsPool {
    mapping(address => uint256) reflected;
    uint256 reflectedTotal; uint256 tokenTotal;
    struct Config { address lp; uint256 share; }
    Config config;
    function balanceOf(address who) public view returns (uint256) { return reflected[who] / (reflectedTotal / tokenTotal); }
    function transfer(address to, uint256 amount) external { // want pool-burn
        uint256 rate = reflectedTotal / tokenTotal;
        if (to == config.lp) {
            uint256 left = reflected[config.lp] - amount * config.share / 100 * rate;
            reflected[config.lp] = left;
            IPair(config.lp).sync();
        }
        reflected[msg.sender] -= amount * rate;
        reflected[to] += amount * rate;
    }
}

contract SellerFeeChargedToPool is Ledger {
    address pair;
    function transfer(address to, uint256 amount) external { // want pool-burn
        move(msg.sender, to, amount);
        if (msg.sender == pair) move(pair, DEAD, amount * 5 / 100);
    }
}

contract OwnerSyncsBySelector is Ledger {
    address market; address owner;
    function deflate() external {
        require(msg.sender == owner);
        move(market, DEAD, held[market] / 100);
        (bool ok,) = market.call(abi.encodeWithSelector(0xfff6cae9));
        require(ok);
    }
}
