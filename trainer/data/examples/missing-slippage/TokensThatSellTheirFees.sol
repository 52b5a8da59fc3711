// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

contract TaxedToken {
    IRouter router;
    address pair; address weth; address wallet;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    function transfer(address to, uint256 amount) external returns (bool) { // want missing-slippage note
        if (to == pair && balanceOf[address(this)] > totalSupply / 1000) sellFees();
        balanceOf[msg.sender] -= amount;
        balanceOf[address(this)] += amount / 20;
        balanceOf[to] += amount - amount / 20;
        return true;
    }

    function sellFees() public { // want missing-slippage note
        uint256 half = balanceOf[address(this)] / 2;
        address[] memory path = new address[](2);
        path[0] = address(this);
        path[1] = weth;
        allowance[address(this)][address(router)] = 2 * half;
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(half, 0, path, address(this), block.timestamp);
        router.addLiquidityETH{value: address(this).balance}(address(this), half, 0, 0, wallet, block.timestamp);
    }

    function provide(uint256 tokens, uint256 coins) public { // want missing-slippage
        router.addLiquidity(address(this), weth, tokens, coins, 0, 0, wallet, block.timestamp);
    }

    function buyBack(uint256 coins) public { // want missing-slippage
        address[] memory path = new address[](2);
        path[0] = weth;
        path[1] = address(this);
        router.swapExactETHForTokens{value: coins}(0, path, address(0xdead), block.timestamp);
    }

    receive() external payable {}
}
