// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract BurnsFirstShares is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        if (totalSupply == 0) {
            _mint(address(0xdead), 1000);
            shares -= 1000;
        }
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract SeededAtDeployment is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }

    constructor() { _mint(address(this), 1e9); }
}

contract KeepsLeastSupply is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
        require(totalSupply > 1e15);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        require(totalSupply == 0 || totalSupply > 1e15);
        asset.transfer(msg.sender, amount);
    }
}

contract LeastSupplyOnEntryOnly is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
        require(totalSupply > 1e15);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract ManagerGoesFirst is Shares, Managed {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external {
        if (totalSupply == 0) require(msg.sender == manager);
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract OpenedByManager is Shares, Managed {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external {
        require(totalSupply > 0);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * totalSupply / (totalAssets() - amount));
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }

    function open(uint256 amount) external onlyManager {
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(manager, amount);
    }
}

contract OffsetSetByManager is Shares, Managed {
    IToken asset;
    uint8 offset;

    function setOffset(uint8 decimals) external onlyManager { offset = decimals; }

    function deposit(uint256 amount) external {
        uint256 shares = amount * (totalSupply + 10 ** offset) / (asset.balanceOf(address(this)) + 1);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }
}

contract DemandsManyShares is Shares {
    IToken asset;

    function deposit(uint256 amount) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / asset.balanceOf(address(this));
        require(shares >= 1e9);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * asset.balanceOf(address(this)) / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}
