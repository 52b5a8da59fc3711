// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

// The shares are a token of their own, which a withdrawal queue elsewhere burns.

contract EtherStaking {
    IToken receipt; uint256 staked;

    function stake() external payable { // want share-inflation
        uint256 supply = receipt.totalSupply();
        uint256 pooled = address(this).balance - msg.value + staked;
        receipt.mint(msg.sender, supply == 0 ? msg.value : msg.value * supply / pooled);
    }
}

contract Restaking {
    IToken receipt; IToken asset; IFeed feed;

    function worth(uint256 amount) public view returns (uint256) { return amount * uint256(feed.latestAnswer()) / 1e8; }

    function deposit(uint256 amount) external { // want share-inflation
        uint256 supply = receipt.totalSupply();
        uint256 price = supply == 0 ? 1e18 : worth(asset.balanceOf(address(this))) * 1e18 / supply;
        asset.transferFrom(msg.sender, address(this), amount);
        receipt.mint(msg.sender, worth(amount) * 1e18 / price);
    }
}

contract RestakingWithLimit {
    IToken receipt; IToken asset;

    function deposit(uint256 amount, uint256 least) external {
        uint256 supply = receipt.totalSupply();
        uint256 shares = supply == 0 ? amount : amount * supply / asset.balanceOf(address(this));
        require(shares >= least);
        asset.transferFrom(msg.sender, address(this), amount);
        receipt.mint(msg.sender, shares);
    }
}

contract TokenExistsAlready {
    IToken receipt; IToken asset;

    function deposit(uint256 amount) external {
        uint256 shares = amount * receipt.totalSupply() / asset.balanceOf(address(this));
        asset.transferFrom(msg.sender, address(this), amount);
        receipt.mint(msg.sender, shares);
    }

    function redeem(uint256 shares) external {
        uint256 amount = shares * asset.balanceOf(address(this)) / receipt.totalSupply();
        receipt.burn(msg.sender, shares);
        asset.transfer(msg.sender, amount);
    }
}

contract WrapsAnotherVault {
    IToken receipt; IYieldVault inner;

    function deposit(uint256 amount) external { // want share-inflation
        uint256 supply = receipt.totalSupply();
        uint256 pooled = inner.convertToAssets(inner.balanceOf(address(this)));
        inner.transferFrom(msg.sender, address(this), amount);
        receipt.mint(msg.sender, supply == 0 ? amount : inner.convertToAssets(amount) * supply / pooled);
    }
}
