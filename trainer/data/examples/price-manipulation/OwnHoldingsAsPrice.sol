// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

// A desk trades any amount at the ratio of what it holds, so each trade sets the price of the next.
contract RatioDesk {
    IToken token; IToken dollar;

    function rate() internal view returns (uint256) { return dollar.balanceOf(address(this)) * 1e18 / token.balanceOf(address(this)); }

    function sell(uint256 amount) external { // want price-manipulation
        uint256 due = amount * rate() / 1e18;
        token.transferFrom(msg.sender, address(this), amount);
        dollar.transfer(msg.sender, due);
    }

    function buy(uint256 amount) external { // want price-manipulation
        dollar.transferFrom(msg.sender, address(this), amount * rate() / 1e18);
        token.transfer(msg.sender, amount);
    }

    function sellForEther(uint256 amount) external { // want price-manipulation
        uint256 due = amount * address(this).balance / token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        payable(msg.sender).transfer(due);
    }
}

contract ProductPool is Shares {
    IToken token; IToken dollar;

    function sell(uint256 amount, uint256 least) external {
        uint256 due = amount * dollar.balanceOf(address(this)) / (token.balanceOf(address(this)) + amount);
        require(due >= least);
        token.transferFrom(msg.sender, address(this), amount);
        dollar.transfer(msg.sender, due);
    }

    function provide(uint256 amount) external {
        uint256 held = token.balanceOf(address(this));
        dollar.transferFrom(msg.sender, address(this), amount * dollar.balanceOf(address(this)) / held);
        token.transferFrom(msg.sender, address(this), amount);
        _mint(msg.sender, amount * totalSupply / held);
    }
}
