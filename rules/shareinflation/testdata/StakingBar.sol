// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Bar is ERC20 {
    IERC20 token;

    function enter(uint256 amount) external {
        uint256 staked = token.balanceOf(address(this));
        if (totalSupply() == 0) {
            _mint(msg.sender, amount);
        } else {
            _mint(msg.sender, amount * totalSupply() / staked); // want share-inflation
        }
        require(token.transferFrom(msg.sender, address(this), amount));
    }

    function enterForAtLeast(uint256 amount, uint256 least) external {
        uint256 shares = totalSupply() == 0 ? amount : amount * totalSupply() / token.balanceOf(address(this));
        require(shares >= least);
        _mint(msg.sender, shares);
        require(token.transferFrom(msg.sender, address(this), amount));
    }

    function leave(uint256 shares) external {
        uint256 amount = shares * token.balanceOf(address(this)) / totalSupply();
        _burn(msg.sender, shares);
        require(token.transfer(msg.sender, amount));
    }
}
