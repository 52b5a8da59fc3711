// SPDX-License-Identifier: MIT
pragma solidity ^0.8.10;

// Unbounded trades of a protocol's funds, through many routers and kinds of call.

interface IBEP20 {
    function balanceOf(address) external view returns (uint256);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}
interface IVenue {
    struct Route { address from; address to; bool stable; }
    function getReserves() external view returns (uint112, uint112, uint32);
    function getAmountsOut(uint256, address[] calldata) external view returns (uint256[] memory);
    function swap(uint256, uint256, address, bytes calldata) external;
    function mint(address) external returns (uint256);
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function swapTokensForExactTokens(uint256, uint256, address[] calldata, address, uint256) external;
    function swapExactETHForTokensSupportingFeeOnTransferTokens(uint256, address[] calldata, address, uint256) external payable;
    function swapExactTokensForTokensSupportingFeeOnTransferTokens(uint256, uint256, address[] calldata, address, address, uint256) external;
    function swapExactTokensForTokensSimple(uint256, uint256, address, address, bool, address, uint256) external;
    function swapExactBNBForTokens(uint256, address[] calldata, address, uint256) external payable;
    function addLiquidity(address, address, uint256, uint256, uint256, uint256, address, uint256) external;
    function removeLiquidity(address, address, uint256, uint256, uint256, address, uint256) external returns (uint256, uint256);
    function exchange_underlying(int128, int128, uint256, uint256) external;
    function remove_liquidity_one_coin(uint256, int128, uint256) external;
}
interface IConcentratedPool {
    function swap(address, bool, int256, uint160, bytes calldata) external returns (int256, int256);
}

contract Base {
    IBEP20 usdt; IBEP20 coin; IVenue router; IVenue pair; address[] route;
    mapping(address => uint256) staked;
}

contract BuysBackInLowLevelCall is Base {
    function buyBack() external { // want missing-slippage
        (bool ok,) = address(router).call(abi.encodeWithSignature("swapExactTokensForTokens(uint256,uint256,address[],address,uint256)", usdt.balanceOf(address(this)), 0, route, address(0xdead), block.timestamp));
        require(ok);
    }
}

contract BuysBackBySelector is Base {
    function buyBack() external { // want missing-slippage
        (bool ok,) = address(router).call(abi.encodeWithSelector(0x38ed1739, usdt.balanceOf(address(this)), 0, route, address(0xdead), block.timestamp));
        require(ok);
    }
}

contract BotTradesOnPair is Base {
    function run(uint256 amount) external { // want missing-slippage
        (uint256 a, uint256 b,) = pair.getReserves();
        usdt.transfer(address(pair), amount);
        pair.swap(0, amount * 997 * b / (a * 1000 + amount * 997), address(this), "");
    }
}

contract BotTradesOnConcentratedPool is Base {
    function run(int256 amount) external { // want missing-slippage
        IConcentratedPool(address(pair)).swap(address(this), true, amount, 4295128740, "");
    }
}

contract SellsToPayInterest is Base {
    function unstake() external { // want missing-slippage
        uint256 due = staked[msg.sender] * 11 / 10;
        staked[msg.sender] = 0;
        router.swapTokensForExactTokens(due, coin.balanceOf(address(this)), route, address(this), block.timestamp);
        usdt.transfer(msg.sender, due);
    }
}

contract BuysOnReceive is Base {
    receive() external payable { // want missing-slippage
        if (address(this).balance < 5 ether) return;
        router.swapExactETHForTokensSupportingFeeOnTransferTokens{value: address(this).balance}(0, route, address(0xdead), block.timestamp);
    }
}

contract BuysFixedLot is Base {
    uint256 lot = 1000e18;
    function support() external { // want missing-slippage
        require(tx.origin == msg.sender);
        try router.swapExactTokensForTokensSupportingFeeOnTransferTokens(lot, 0, route, address(this), address(0), block.timestamp) {} catch {}
    }
}

contract HarvestsOnSolidly is Base {
    function harvest() external { // want missing-slippage
        router.swapExactTokensForTokensSimple(coin.balanceOf(address(this)), 1, address(coin), address(usdt), false, address(this), block.timestamp);
    }
}

contract RenamedRouter is Base {
    function burnFees() external { // want missing-slippage
        router.swapExactBNBForTokens{value: address(this).balance}(0, route, address(0xdead), block.timestamp);
    }
}

contract PresaleMatchesDeposits is Base {
    uint256 rate;
    function buy(uint256 amount) external { // want missing-slippage
        usdt.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
        router.addLiquidity(address(usdt), address(coin), amount, coin.balanceOf(address(this)), 0, 0, address(this), block.timestamp);
    }
}

contract MintsLiquidityDirectly is Base {
    function deepen() external { // want missing-slippage
        usdt.transfer(address(pair), usdt.balanceOf(address(this)));
        coin.transfer(address(pair), coin.balanceOf(address(this)));
        pair.mint(address(this));
    }
}

contract ToleranceOnOwnQuote is Base {
    uint256 tolerance = 50;
    function rebalance() external { // want missing-slippage
        uint256 amount = usdt.balanceOf(address(this));
        uint256[] memory out = router.getAmountsOut(amount, route);
        router.swapExactTokensForTokens(amount, out[out.length - 1] * (10000 - tolerance) / 10000, route, address(this), block.timestamp);
    }
}

contract OutsiderPicksBound is Base {
    address owner;
    function rescue(uint256 amount) external { require(msg.sender == owner); usdt.transfer(owner, amount); }
    function convert(uint256 amount, uint256 least, address[] calldata path) external { // want missing-slippage
        router.swapExactTokensForTokens(amount, least, path, address(this), block.timestamp);
    }
}

contract UnsetLeastOutput is Base {
    uint256 public amountOutMin;
    function earn() external { // want missing-slippage
        pair.exchange_underlying(0, 1, usdt.balanceOf(address(this)), amountOutMin);
    }
}

contract ChecksOnlyForSomething is Base {
    function earn() external { // want missing-slippage
        uint256 held = coin.balanceOf(address(this));
        router.swapExactTokensForTokens(usdt.balanceOf(address(this)), 0, route, address(this), block.timestamp);
        require(coin.balanceOf(address(this)) > held);
    }
}

contract PendingPot is Base {
    uint256 pending;
    function stake(uint256 amount) external { // want missing-slippage
        usdt.transferFrom(msg.sender, address(this), amount);
        staked[msg.sender] += amount;
        pending += amount / 10;
        if (pending > 5000e18) {
            router.swapExactTokensForTokens(pending, 0, route, address(0xdead), block.timestamp);
            pending = 0;
        }
    }
}

contract SellsForAnotherAccount is Base {
    function sellFor(address who) external { // want missing-slippage
        uint256 amount = staked[who];
        staked[who] = 0;
        router.swapExactTokensForTokens(amount, 0, route, who, block.timestamp);
    }
}

contract OwnerBoundsLowLevelCall is Base {
    address owner;
    function buyBack(uint256 amount, uint256 least) external {
        require(msg.sender == owner);
        (bool ok,) = address(router).call(abi.encodeWithSelector(0x38ed1739, amount, least, route, address(0xdead), block.timestamp));
        require(ok);
    }
}
