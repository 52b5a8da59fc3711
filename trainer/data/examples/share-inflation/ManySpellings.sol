// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// Shares in proportion to a balance, wherever the assets, the shares and the rate are kept.

interface IAsset {
    function balanceOf(address) external view returns (uint256);
    function totalSupply() external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
    function mint(address, uint256) external;
    function burn(address, uint256) external;
}
interface IStrategy {
    function balanceOf() external view returns (uint256);
}

contract Base {
    IAsset asset;
    uint256 totalShares;
    mapping(address => uint256) shares;
    mapping(address => uint256) leaving;
    function issue(address to, uint256 amount) internal { shares[to] += amount; totalShares += amount; }
    function requestExit(uint256 amount) external { shares[msg.sender] -= amount; totalShares -= amount; leaving[msg.sender] += amount; }
}

contract EtherPool is Base {
    function enter() external payable { // want share-inflation
        uint256 held = address(this).balance - msg.value;
        issue(msg.sender, totalShares == 0 ? msg.value : msg.value * totalShares / held);
    }
}

contract PriceFirst is Base {
    function price() public view returns (uint256) {
        if (totalShares == 0) return 1e18;
        return asset.balanceOf(address(this)) * 1e18 / totalShares;
    }
    function enter(uint256 amount) external { // want share-inflation
        issue(msg.sender, amount * 1e18 / price());
        asset.transferFrom(msg.sender, address(this), amount);
    }
}

contract SharesInAnotherToken is Base {
    IAsset receipt;
    function leave(uint256 amount) external { receipt.burn(msg.sender, amount); leaving[msg.sender] += amount; }
    function enter(uint256 amount) external { // want share-inflation
        uint256 supply = receipt.totalSupply();
        receipt.mint(msg.sender, supply > 0 ? amount * supply / asset.balanceOf(address(this)) : amount);
        asset.transferFrom(msg.sender, address(this), amount);
    }
}

contract AssetsInTreasury is Base {
    address treasury;
    function enter(uint256 amount) external { // want share-inflation
        uint256 held = asset.balanceOf(treasury);
        asset.transferFrom(msg.sender, treasury, amount);
        issue(msg.sender, held == 0 ? amount : amount * totalShares / held);
    }
}

contract ManyPools {
    struct Pool { IAsset asset; uint256 shares; }
    Pool[] pools;
    mapping(uint256 => mapping(address => uint256)) owned;
    function leave(uint256 id, uint256 amount) external { owned[id][msg.sender] -= amount; pools[id].shares -= amount; }
    function enter(uint256 id, uint256 amount) external { // want share-inflation
        Pool storage pool = pools[id];
        uint256 minted = amount;
        if (pool.shares != 0) minted = amount * pool.shares / pool.asset.balanceOf(address(this));
        require(minted > 0);
        pool.asset.transferFrom(msg.sender, address(this), amount);
        pool.shares += minted;
        owned[id][msg.sender] += minted;
    }
}

contract StoredRate is Base {
    uint256 rate = 1e18; uint256 borrows;
    function accrue() public {
        if (totalShares > 0) rate = (asset.balanceOf(address(this)) + borrows) * 1e18 / totalShares;
    }
    function supply(uint256 amount) external { // want share-inflation
        accrue();
        asset.transferFrom(msg.sender, address(this), amount);
        issue(msg.sender, amount * 1e18 / rate);
    }
}

contract BalanceByStaticCall is Base {
    function enter(uint256 amount) external { // want share-inflation
        (, bytes memory data) = address(asset).staticcall(abi.encodeWithSelector(IAsset.balanceOf.selector, address(this)));
        issue(msg.sender, totalShares == 0 ? amount : amount * totalShares / abi.decode(data, (uint256)));
        asset.transferFrom(msg.sender, address(this), amount);
    }
}

contract StrategyHoldsAll is Base {
    IStrategy strategy;
    function enter(uint256 amount) external { // want share-inflation
        uint256 held = strategy.balanceOf();
        asset.transferFrom(msg.sender, address(strategy), amount);
        issue(msg.sender, totalShares == 0 ? amount : amount * totalShares / held);
    }
}

contract LeastFirstDepositOnly is Base {
    function enter(uint256 amount) external { // want share-inflation
        require(amount >= 1e18);
        issue(msg.sender, totalShares == 0 ? amount : amount * totalShares / asset.balanceOf(address(this)));
        asset.transferFrom(msg.sender, address(this), amount);
    }
    function leave(uint256 burned) external {
        uint256 due = burned * asset.balanceOf(address(this)) / totalShares;
        shares[msg.sender] -= burned;
        totalShares -= burned;
        asset.transfer(msg.sender, due);
    }
}

contract StoredRateOfOwnBooks is Base {
    uint256 rate = 1e18; uint256 deposited;
    function supply(uint256 amount) external {
        if (totalShares > 0) rate = deposited * 1e18 / totalShares;
        asset.transferFrom(msg.sender, address(this), amount);
        deposited += amount;
        issue(msg.sender, amount * 1e18 / rate);
    }
}
