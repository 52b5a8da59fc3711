// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// Tokens that debit their pool from the one hook that every transfer runs.

interface IPool {
    function sync() external;
    function getPair(address, address) external view returns (address);
}
interface IMiner { function settle(uint256) external; }
interface IDeflating { function burnPair(uint256) external; function balanceOf(address) external view returns (uint256); }

abstract contract Coin {
    mapping(address => uint256) internal held;
    mapping(address => mapping(address => uint256)) public allowance;
    uint256 public totalSupply;
    address owner;
    address constant DEAD = address(0xdead);
    function balanceOf(address who) public view returns (uint256) { return held[who]; }
    function transfer(address to, uint256 amount) external returns (bool) { _update(msg.sender, to, amount); return true; }
    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _update(from, to, amount);
        return true;
    }
    function _burn(address from, uint256 amount) internal { _update(from, address(0), amount); }
    function _update(address from, address to, uint256 amount) internal virtual {
        uint256 had = held[from];
        require(had >= amount);
        unchecked { held[from] = had - amount; }
        if (to == address(0)) totalSupply -= amount;
        else held[to] += amount;
    }
}

contract BurnsThroughItsOwnHook is Coin {
    address pair;
    function _update(address from, address to, uint256 amount) internal override {
        if (to == pair && from != address(this)) {
            _burn(pair, amount / 2); // want pool-burn
            IPool(pair).sync();
        }
        super._update(from, to, amount);
    }
}

contract AsksFactoryEachTime is Coin {
    IPool factory; address usdt;
    function _update(address from, address to, uint256 amount) internal override {
        address pool = factory.getPair(address(this), usdt);
        if (to == pool) {
            super._update(pool, DEAD, amount); // want pool-burn
            IPool(pool).sync();
        }
        super._update(from, to, amount);
    }
}

contract BurnsAfterTheSale is Coin {
    address pair;
    function _update(address from, address to, uint256 amount) internal override {
        super._update(from, to, amount);
        if (to == pair) {
            super._update(to, DEAD, amount * 9 / 10); // want pool-burn
            IPool(to).sync();
        }
    }
}

contract BurnsOnPurchaseUnsynced is Coin {
    address pair;
    function _update(address from, address to, uint256 amount) internal override {
        if (from == pair) {
            super._update(pair, DEAD, amount / 10); // want pool-burn
        }
        super._update(from, to, amount);
    }
}

contract PaysReferrersFromPool is Coin {
    address pair;
    mapping(address => address) inviter;
    function bind(address by) external { inviter[msg.sender] = by; }
    function _update(address from, address to, uint256 amount) internal override {
        super._update(from, to, amount);
        if (from == pair) {
            address up = inviter[to];
            for (uint256 i; i < 3 && up != address(0); i++) {
                super._update(from, up, amount / 50); // want pool-burn
                up = inviter[up];
            }
        }
    }
}

contract PaysOutOfLiquidityAddress is Coin {
    address lpAddress;
    uint256 pending;
    function _update(address from, address to, uint256 amount) internal override {
        if (to == lpAddress) pending += amount;
        else if (from != lpAddress && pending > 0) {
            super._update(lpAddress, DEAD, pending); // want pool-burn
            pending = 0;
        }
        super._update(from, to, amount);
    }
}

contract SyncsInAssembly is Coin {
    address market;
    function deflate() external {
        address pool = market;
        _burn(pool, held[pool] / 10); // want pool-burn
        assembly {
            mstore(0, shl(224, 0xfff6cae9))
            pop(call(gas(), pool, 0, 0, 4, 0, 0))
        }
    }
}

contract MinerOrdersUnseenToken {
    IDeflating coin; address pair;
    mapping(address => uint256) staked;
    function unstake(uint256 amount) external {
        staked[msg.sender] -= amount;
        coin.burnPair(amount); // want pool-burn
        IPool(pair).sync();
    }
}

contract HoldersMayBurn is Coin {
    address pair;
    function burnPool(uint256 amount) external {
        require(held[msg.sender] > 1e18 || msg.sender == owner);
        _burn(pair, amount); // want pool-burn
        IPool(pair).sync();
    }
}

contract FeeOutOfThePurchase is Coin {
    address pair;
    function _update(address from, address to, uint256 amount) internal override {
        uint256 fee = from == pair ? amount / 10 : 0;
        if (from == pair) super._update(pair, DEAD, fee);
        super._update(from, to, amount - fee);
    }
}

contract PaysOutOfRewardPool is Coin {
    address rewardPool;
    function _update(address from, address to, uint256 amount) internal override {
        super._update(from, to, amount);
        if (held[rewardPool] > amount / 100) super._update(rewardPool, from, amount / 100);
    }
}
