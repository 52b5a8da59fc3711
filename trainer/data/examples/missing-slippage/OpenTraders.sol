// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// Contracts that anyone can make trade what they hold.

interface IMoney {
    function balanceOf(address) external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}
interface IDex {
    struct Single { address tokenIn; address tokenOut; uint24 fee; address recipient; uint256 amountIn; uint256 amountOutMinimum; uint160 sqrtPriceLimitX96; }
    function getAmountsOut(uint256, address[] calldata) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function swapExactTokensForETH(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function addLiquidityETH(address, uint256, uint256, uint256, address, uint256) external payable;
    function exactInputSingle(Single calldata) external returns (uint256);
}

abstract contract Trader {
    IMoney usdt; IMoney coin; IDex router; address[] path; address owner; address wallet;
    mapping(address => uint256) staked;
    function rescue(uint256 amount) external { require(msg.sender == owner); usdt.transfer(owner, amount); }
    function sell(uint256 amount, uint256 least, address to) internal returns (uint256) {
        return router.swapExactTokensForTokens(amount, least, path, to, block.timestamp)[1];
    }
}

contract LeastOrderSize is Trader {
    function stake(uint256 amount) external { // want missing-slippage
        require(router.getAmountsOut(amount, path)[1] >= 100e18);
        coin.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
        sell(coin.balanceOf(address(this)), 0, address(this));
    }
}

contract WaitsUntilPileIsWorthSelling is Trader {
    function harvest() external { // want missing-slippage
        uint256 pile = coin.balanceOf(address(this));
        if (router.getAmountsOut(pile, path)[1] > 50e18) sell(pile, 0, wallet);
    }
}

contract BotTakesAnyOrder is Trader {
    function trade(address sold, address bought, uint256 amount, uint256 least) external { // want missing-slippage
        router.exactInputSingle(IDex.Single(sold, bought, 500, address(this), amount, least, 0));
    }
}

contract BotTakesAnyPath is Trader {
    function trade(uint256 amount, uint256 least, address[] calldata through) external { // want missing-slippage
        router.swapExactTokensForTokens(amount, least, through, address(this), block.timestamp);
    }
}

contract SplitsProceedsWithChecks is Trader {
    function distribute() external { // want missing-slippage
        uint256 out = sell(coin.balanceOf(address(this)), 0, address(this));
        require(usdt.balanceOf(address(this)) >= out);
        usdt.transfer(wallet, out);
    }
}

contract PresaleFinalisedByAnyone is Trader {
    uint256 ends; bool done;
    function finalise() external { // want missing-slippage
        require(block.timestamp > ends && !done);
        done = true;
        router.addLiquidityETH{value: address(this).balance}(address(coin), coin.balanceOf(address(this)), 0, 0, owner, block.timestamp);
    }
}

contract OnceADay is Trader {
    uint256 last;
    function burnDaily() external { // want missing-slippage
        require(block.timestamp > last + 1 days && msg.sender.code.length == 0);
        last = block.timestamp;
        uint256 amount = usdt.balanceOf(address(this)) / 20;
        sell(amount, 0, address(0xdead));
        usdt.transfer(msg.sender, amount / 100);
    }
}

contract OwnersBot is Trader {
    function trade(uint256 amount, uint256 least, address[] calldata through) external {
        require(msg.sender == owner);
        router.swapExactTokensForTokens(amount, least, through, address(this), block.timestamp);
    }
}

contract TradesCallersTokens is Trader {
    function trade(uint256 amount, uint256 least, address[] calldata through) external {
        IMoney(through[0]).transferFrom(msg.sender, address(this), amount);
        router.swapExactTokensForTokens(amount, least, through, msg.sender, block.timestamp);
    }
}

contract HoldsQuoteToFloor is Trader {
    uint256 floor = 9e17;
    function harvest() external {
        require(router.getAmountsOut(1e18, path)[1] >= floor);
        sell(coin.balanceOf(address(this)), 0, address(this));
    }
}

// Each user's own account runs this by delegatecall.
contract AccountModule {
    IDex constant ROUTER = IDex(address(0x1234));
    function trade(uint256 amount, uint256 least, address[] calldata through) external {
        ROUTER.swapExactTokensForTokens(amount, least, through, address(this), block.timestamp);
    }
}
