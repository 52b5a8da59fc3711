// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract Plain is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external { // want share-inflation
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

contract RefusesZeroShares is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        require(shares != 0);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract LeastDepositOnly is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external { // want share-inflation
        require(amount >= 1e18);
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

contract Farming is Shares {
    IToken asset; IFarm farm;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)) + farm.staked(address(this)); }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
        farm.stake(amount);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract ByExchangeRate is Shares {
    IToken asset; uint256 borrowed;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)) + borrowed; }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 rate = totalSupply == 0 ? 2e16 : totalAssets() * 1e18 / totalSupply;
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * 1e18 / rate);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract Capped is Shares {
    IToken asset; uint256 cap;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external { // want share-inflation
        require(totalAssets() + amount <= cap);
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

contract CallerBounds is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount, uint256 least) external {
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / totalAssets();
        require(shares >= least);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract VirtualShares is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external {
        uint256 shares = amount * (totalSupply + 1e3) / (totalAssets() + 1);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract OneVirtualShare is Shares {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external {
        uint256 shares = amount * (totalSupply + 1) / (totalAssets() + 1);
        asset.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * totalAssets() / totalSupply;
        _burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract ManagerOnly is Shares, Managed {
    IToken asset;

    function totalAssets() public view returns (uint256) { return asset.balanceOf(address(this)); }

    function deposit(uint256 amount) external onlyManager {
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
