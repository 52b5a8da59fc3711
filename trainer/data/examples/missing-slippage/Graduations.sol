// SPDX-License-Identifier: MIT
// Sales that move their proceeds into a pool, which an outsider may have created first at a price of their own.
pragma solidity ^0.8.20;

import "../price-manipulation/Markets.sol";

interface IPairFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPositions {
    struct MintParams {
        address token0; address token1; uint24 fee; int24 tickLower; int24 tickUpper;
        uint256 amount0Desired; uint256 amount1Desired; uint256 amount0Min; uint256 amount1Min; address recipient;
    }
    function createAndInitializePoolIfNecessary(address a, address b, uint24 fee, uint160 price) external returns (address);
    function mint(MintParams calldata params) external returns (uint256);
}

contract Sale {
    IToken coin; IToken dollar; IPair pair; IPairFactory factory; IRouter router; IPositions positions;
    uint160 listingPrice;
    uint256 raised;
    mapping(address => uint256) paid;

    function buy(uint256 amount) external {
        dollar.transferFrom(msg.sender, address(this), amount);
        paid[msg.sender] += amount;
        raised += amount;
    }

    function graduate() external { // want missing-slippage
        if (factory.getPair(address(coin), address(dollar)) == address(0)) factory.createPair(address(coin), address(dollar));
        fillPair();
    }

    function buyAndGraduate() external payable { // want missing-slippage
        if (factory.getPair(address(coin), address(dollar)) == address(0)) factory.createPair(address(coin), address(dollar));
        router.addLiquidityETH{value: address(this).balance}(address(coin), 1e26, 0, 0, address(0), block.timestamp);
    }

    function graduateToPosition() external { // want missing-slippage
        positions.createAndInitializePoolIfNecessary(address(coin), address(dollar), 3000, listingPrice);
        positions.mint(fullRange(1e26, raised));
    }

    function graduateAtListingPrice() external {
        address pool = positions.createAndInitializePoolIfNecessary(address(coin), address(dollar), 3000, listingPrice);
        (uint160 price,,,,,,) = IConcentratedPool(pool).slot0();
        require(price == listingPrice);
        positions.mint(fullRange(1e26, raised));
    }

    function graduateToNewPair() external {
        factory.createPair(address(coin), address(dollar));
        router.addLiquidity(address(coin), address(dollar), coin.balanceOf(address(this)), raised, 0, 0, address(0), block.timestamp);
    }

    function graduateToEmptyPair() external {
        require(pair.totalSupply() == 0);
        router.addLiquidity(address(coin), address(dollar), coin.balanceOf(address(this)), raised, 0, 0, address(0), block.timestamp);
    }

    function offerUnsold() external {
        positions.mint(IPositions.MintParams(
            address(coin), address(dollar), 3000, 6000, 887220, coin.balanceOf(address(this)), 0, 0, 0, address(this)));
    }

    function fillPair() private {
        router.addLiquidity(address(coin), address(dollar), coin.balanceOf(address(this)), raised, 0, 0, address(0), block.timestamp);
    }

    function fullRange(uint256 coins, uint256 dollars) private view returns (IPositions.MintParams memory) {
        return IPositions.MintParams(address(coin), address(dollar), 3000, -887220, 887220, coins, dollars, 0, 0, address(this));
    }
}
