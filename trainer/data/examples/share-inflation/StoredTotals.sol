// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract OwnBooks is Shares {
    IToken asset; uint256 pooled;

    function totalAssets() public view returns (uint256) { return pooled; }

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        pooled += amount;
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * pooled / totalSupply;
        pooled -= amount;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract RefreshedFromBalance is Shares {
    IToken asset; uint256 pooled;

    function totalAssets() public view returns (uint256) { return pooled; }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        pooled += amount;
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * pooled / totalSupply;
        pooled -= amount;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }

    function sync() external { pooled = asset.balanceOf(address(this)); }
}

contract AnyoneAddsRewards is Shares {
    IToken asset; uint256 pooled;

    function totalAssets() public view returns (uint256) { return pooled; }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        pooled += amount;
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * pooled / totalSupply;
        pooled -= amount;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }

    function addReward(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        pooled += amount;
    }
}

contract ManagerAddsRewards is Shares, Managed {
    IToken asset; uint256 pooled;

    function totalAssets() public view returns (uint256) { return pooled; }

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        pooled += amount;
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * pooled / totalSupply;
        pooled -= amount;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }

    function addReward(uint256 amount) external onlyManager {
        asset.transferFrom(msg.sender, address(this), amount);
        pooled += amount;
    }
}

contract AccruesInterest is Shares {
    IToken asset; uint256 pooled;

    function totalAssets() public view returns (uint256) { return pooled; }

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        pooled += amount;
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * pooled / totalSupply;
        pooled -= amount;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }

    uint256 accruedAt;

    function accrue() external {
        pooled += pooled * (block.timestamp - accruedAt) / 3650 days;
        accruedAt = block.timestamp;
    }
}

contract EtherPool is Shares {
    function enter() external payable { // want share-inflation
        uint256 held = address(this).balance - msg.value;
        _mint(msg.sender, held == 0 ? msg.value : msg.value * totalSupply / held);
    }

    function leave(uint256 shares) external {
        uint256 amount = shares * address(this).balance / totalSupply;
        _burn(msg.sender, shares);
        payable(msg.sender).transfer(amount);
    }
}

contract SeparateShareToken {
    IToken asset; IToken share;

    function enter(uint256 amount) external { // want share-inflation
        uint256 supply = share.totalSupply();
        share.mint(msg.sender, supply == 0 ? amount : amount * supply / asset.balanceOf(address(this)));
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function leave(uint256 shares) external {
        uint256 amount = shares * asset.balanceOf(address(this)) / share.totalSupply();
        share.burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

// The deposit is sent ahead, as to a pair, and no first shares are locked.
contract SentAhead is Shares {
    IToken asset;
    uint256 reserve;

    function sync() public { reserve = asset.balanceOf(address(this)); }

    function mint(address to) external { // want share-inflation
        uint256 added = asset.balanceOf(address(this)) - reserve;
        _mint(to, totalSupply == 0 ? added : added * totalSupply / reserve);
        sync();
    }

    function burn(uint256 shares) external {
        uint256 amount = shares * reserve / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
        sync();
    }
}

contract AnyoneTopsUp is Shares {
    uint256 pooled;

    function stake() external payable { // want share-inflation
        _mint(msg.sender, pooled == 0 ? msg.value : msg.value * totalSupply / pooled);
        pooled += msg.value;
    }

    function unstake(uint256 shares) external {
        uint256 amount = shares * pooled / totalSupply;
        pooled -= amount;
        _burn(msg.sender, shares);
        payable(msg.sender).transfer(amount);
    }

    function topUp() external payable { pooled += msg.value; }
}
