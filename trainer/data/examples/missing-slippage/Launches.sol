// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

interface ILiquidityPair {
    function mint(address to) external returns (uint256);
}

contract Coin is Shares {
    constructor() { _mint(msg.sender, 1e27); }
}

// Nobody can trade ahead in a token that did not exist before the call.
contract Launcher {
    IRouter router; address weth;
    mapping(address => address) creator;

    function launch() external payable {
        address coin = address(new Coin());
        creator[coin] = msg.sender;
        router.addLiquidityETH{value: msg.value}(coin, 1e27, 0, 0, address(this), block.timestamp);
    }

    function launchAndBuy(uint256 spent) external payable {
        address[] memory path = new address[](2);
        path[0] = weth;
        path[1] = address(new Coin());
        router.addLiquidityETH{value: msg.value - spent}(path[1], 1e27, 0, 0, address(this), block.timestamp);
        router.swapExactETHForTokens{value: spent}(0, path, msg.sender, block.timestamp);
    }
}

contract Presale {
    IToken coin; IToken dollar; ILiquidityPair pair;
    uint256 coins; uint256 dollars;

    function graduate() external { // want missing-slippage
        require(dollars > 1e24);
        coin.transfer(address(pair), coins);
        dollar.transfer(address(pair), dollars);
        (coins, dollars) = (0, 0);
        pair.mint(address(0xdead));
    }
}
