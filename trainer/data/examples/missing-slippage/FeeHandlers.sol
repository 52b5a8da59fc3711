// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

// The same code is a token's way of trading its fees, or a trade of its caller's funds.

contract FeeDistributor {
    IRouter router;
    address[] path;
    uint256 deposits;

    function deposit() external payable { // want missing-slippage note
        deposits += msg.value;
        router.swapExactETHForTokens{value: msg.value}(0, path, address(this), block.timestamp);
    }
}

contract SavingsPlan {
    IRouter router;
    address[] path;
    mapping(address => uint256) saved;

    function save() external payable { // want missing-slippage
        saved[msg.sender] += msg.value;
        router.swapExactETHForTokens{value: msg.value}(0, path, address(this), block.timestamp);
    }
}

contract TaxSeller {
    IRouter router;
    address[] path;

    function sellTax(uint256 amount) external { // want missing-slippage note
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(amount, 0, path, address(this), block.timestamp);
    }
}

contract TokenWithHandlers {
    FeeDistributor distributor;
    TaxSeller seller;
    address pair;
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external returns (bool) {
        if (to == pair) {
            seller.sellTax(balanceOf[address(seller)]);
            distributor.deposit{value: address(this).balance}();
        }
        balanceOf[msg.sender] -= amount;
        balanceOf[address(seller)] += amount / 20;
        balanceOf[to] += amount - amount / 20;
        return true;
    }
}

contract RewardToken {
    IRouter router;
    address pair;
    address weth;
    address reward;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) owed;

    function transfer(address to, uint256 amount) external returns (bool) { // want missing-slippage note
        move(msg.sender, to, amount);
        return true;
    }

    function airdrop(address[] calldata holders, uint256 amount) external { // want missing-slippage note
        for (uint256 i; i < holders.length; i++) move(msg.sender, holders[i], amount);
    }

    function move(address from, address to, uint256 amount) private {
        if (to == pair) sell(balanceOf[address(this)]);
        balanceOf[from] -= amount;
        balanceOf[address(this)] += amount / 20;
        balanceOf[to] += amount - amount / 20;
    }

    function sell(uint256 amount) public { // want missing-slippage note
        address[] memory path = new address[](2);
        path[0] = address(this);
        path[1] = weth;
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(amount, 0, path, address(this), block.timestamp);
    }

    function claim() external { // want missing-slippage
        address[] memory path = new address[](2);
        path[0] = weth;
        path[1] = reward;
        uint256 amount = owed[msg.sender];
        owed[msg.sender] -= amount;
        router.swapExactETHForTokens{value: amount}(0, path, msg.sender, block.timestamp);
    }
}

contract TokenThatSellsOnRequest {
    IRouter router;
    address weth;
    address[] salePath;
    address[] rewardPath;
    mapping(address => uint256) public balanceOf;

    constructor() {
        salePath.push(address(this));
        salePath.push(weth);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[address(this)] += amount / 20;
        balanceOf[to] += amount - amount / 20;
        return true;
    }

    function distribute() external { // want missing-slippage note
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(balanceOf[address(this)], 0, salePath, address(this), block.timestamp);
        router.swapExactETHForTokens{value: address(this).balance / 2}(0, rewardPath, address(this), block.timestamp);
        payable(msg.sender).transfer(0.001 ether);
    }

    function invest() external { // want missing-slippage
        router.swapExactETHForTokens{value: address(this).balance}(0, rewardPath, address(this), block.timestamp);
    }

    function sellMine(uint256 amount) external { // want missing-slippage
        balanceOf[msg.sender] -= amount;
        balanceOf[address(this)] += amount;
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(amount, 0, salePath, msg.sender, block.timestamp);
    }
}
