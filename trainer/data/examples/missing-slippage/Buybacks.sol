// SPDX-License-Identifier: MIT
// Treasuries that buy with what they hold, through Uniswap V4's manager or a router.
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

struct PoolKey { address currency0; address currency1; uint24 fee; }
struct SwapParams { bool zeroForOne; int256 amountSpecified; uint160 sqrtPriceLimitX96; }

interface IPoolManager {
    function unlock(bytes calldata data) external returns (bytes memory);
    function swap(PoolKey memory key, SwapParams memory params, bytes calldata hookData) external returns (int256);
}

interface IUniversalRouter {
    function execute(bytes calldata commands, bytes[] calldata inputs, uint256 deadline) external payable;
}

contract ManagerBuyback is Managed {
    uint160 constant LOWEST_PRICE = 4295128740;
    IPoolManager poolManager; IToken dollar;
    PoolKey key;

    function buyBack() external { // want missing-slippage
        poolManager.unlock(abi.encode(dollar.balanceOf(address(this))));
    }

    function buyBackAsKeeper() external onlyKeeper { // want missing-slippage note
        poolManager.unlock(abi.encode(dollar.balanceOf(address(this))));
    }

    function buy(uint256 amount, uint256 least) external {
        dollar.transferFrom(msg.sender, address(this), amount);
        require(abi.decode(poolManager.unlock(abi.encode(amount)), (uint256)) >= least);
    }

    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        require(msg.sender == address(poolManager));
        return abi.encode(poolManager.swap(key, SwapParams(true, -abi.decode(data, (int256)), LOWEST_PRICE), ""));
    }
}

contract RouterBuyback {
    IUniversalRouter universal; IToken dollar; IFeed feed;
    bytes route;

    function buyBack() external { // want missing-slippage
        bytes[] memory inputs = new bytes[](1);
        inputs[0] = abi.encode(address(this), dollar.balanceOf(address(this)), 0, route, true);
        universal.execute(hex"00", inputs, block.timestamp);
    }

    function buyBackAtOracle() external {
        uint256 amount = dollar.balanceOf(address(this));
        bytes[] memory inputs = new bytes[](1);
        inputs[0] = abi.encode(address(this), amount, amount * 99e6 / uint256(feed.latestAnswer()), route, true);
        universal.execute(hex"00", inputs, block.timestamp);
    }
}

contract TokenWithTreasury is Shares, Managed {
    IRouter router; IToken dollar;
    address coin;

    function transfer(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function buyBack() external { // want missing-slippage
        router.swapExactTokensForTokens(dollar.balanceOf(address(this)), 0, toSelf(address(dollar)), address(0xdead), block.timestamp);
    }

    function buyBackWithEther() external { // want missing-slippage
        router.swapExactETHForTokens{value: address(this).balance / 10}(0, toSelf(coin), address(0xdead), block.timestamp);
    }

    function deepenPool() public { // want missing-slippage
        uint256 dollars = dollar.balanceOf(address(this));
        router.addLiquidity(address(dollar), address(this), dollars, balanceOf[address(this)], 0, 0, manager, block.timestamp);
    }

    function buyBackAsManager() external onlyManager { // want missing-slippage note
        router.swapExactTokensForTokens(dollar.balanceOf(address(this)), 0, toSelf(address(dollar)), address(0xdead), block.timestamp);
    }

    function buyBackAsKeeper(uint256 amount) external onlyKeeper { // want missing-slippage note
        uint256 held = address(this).balance;
        router.swapExactETHForTokens{value: amount < held ? amount : held}(0, toSelf(coin), address(0xdead), block.timestamp);
    }

    function toSelf(address sold) private view returns (address[] memory path) {
        path = new address[](2);
        path[0] = sold;
        path[1] = address(this);
    }
}

// The token's transfer adds liquidity now and then, and the helper that does it is open as well.
contract TokenThatPairsItsDollars is Shares {
    IRouter router; IToken dollar;
    address pair;

    function transfer(address to, uint256 amount) external { // want missing-slippage note
        if (to == pair && balanceOf[address(this)] > 1e21) addToPool();
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
    }

    function pairUp() external { // want missing-slippage
        addToPool();
    }

    function addToPool() private {
        router.addLiquidity(address(this), address(dollar), balanceOf[address(this)], dollar.balanceOf(address(this)), 0, 0, pair, block.timestamp);
    }
}
