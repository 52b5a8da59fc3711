// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// What the examples of price-manipulation, missing-slippage and share-inflation import.

interface IToken {
    function balanceOf(address account) external view returns (uint256);
    function totalSupply() external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

interface IPair is IToken {
    function token0() external view returns (address);
    function getReserves() external view returns (uint112, uint112, uint32);
    function price0CumulativeLast() external view returns (uint256);
    function swap(uint256 amount0Out, uint256 amount1Out, address to, bytes calldata data) external;
}

interface IRouter {
    function getAmountsOut(uint256 amountIn, address[] calldata path) external view returns (uint256[] memory);
    function getAmountsIn(uint256 amountOut, address[] calldata path) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function swapTokensForExactTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function swapExactETHForTokens(uint256, address[] calldata, address, uint256) external payable returns (uint256[] memory);
    function swapExactTokensForETHSupportingFeeOnTransferTokens(uint256, uint256, address[] calldata, address, uint256) external;
    function addLiquidity(address, address, uint256, uint256, uint256, uint256, address, uint256)
        external returns (uint256, uint256, uint256);
    function addLiquidityETH(address, uint256, uint256, uint256, address, uint256) external payable returns (uint256, uint256, uint256);
    function removeLiquidity(address, address, uint256, uint256, uint256, address, uint256) external returns (uint256, uint256);
}

interface IConcentratedPool {
    function slot0() external view returns (uint160, int24, uint16, uint16, uint16, uint8, bool);
    function observe(uint32[] calldata ages) external view returns (int56[] memory, uint160[] memory);
    function swap(address to, bool zeroForOne, int256 amount, uint160 limit, bytes calldata data) external returns (int256, int256);
}

interface IConcentratedRouter {
    struct ExactInputParams { bytes path; address recipient; uint256 deadline; uint256 amountIn; uint256 amountOutMinimum; }
    struct ExactOutputParams { bytes path; address recipient; uint256 deadline; uint256 amountOut; uint256 amountInMaximum; }
    function exactInput(ExactInputParams calldata params) external payable returns (uint256);
    function exactOutput(ExactOutputParams calldata params) external payable returns (uint256);
}

interface IQuoter {
    function quoteExactInput(bytes calldata path, uint256 amountIn) external returns (uint256);
}

interface IStablePool {
    function get_dy(int128 i, int128 j, uint256 dx) external view returns (uint256);
    function get_virtual_price() external view returns (uint256);
    function calc_token_amount(uint256[2] calldata amounts, bool deposit) external view returns (uint256);
    function calc_withdraw_one_coin(uint256 shares, int128 i) external view returns (uint256);
    function exchange(int128 i, int128 j, uint256 dx, uint256 least) external returns (uint256);
    function add_liquidity(uint256[2] calldata amounts, uint256 least) external returns (uint256);
    function remove_liquidity(uint256 shares, uint256[2] calldata least) external;
    function remove_liquidity_one_coin(uint256 shares, int128 i, uint256 least) external returns (uint256);
}

interface IFeed {
    function latestRoundData() external view returns (uint80, int256, uint256, uint256, uint80);
    function latestAnswer() external view returns (int256);
}

interface IAverage {
    function consult(address token, uint256 amount) external view returns (uint256);
}

interface IYieldVault is IToken {
    function convertToAssets(uint256 shares) external view returns (uint256);
    function pricePerShare() external view returns (uint256);
    function redeem(uint256 shares, address to, address from) external returns (uint256);
}

interface IFarm {
    function harvest() external;
    function stake(uint256 amount) external;
    function staked(address account) external view returns (uint256);
}

abstract contract Managed {
    address public manager = msg.sender;
    mapping(address => bool) public keepers;

    modifier onlyManager() { require(msg.sender == manager); _; }
    modifier onlyKeeper() { require(keepers[msg.sender]); _; }

    function setKeeper(address keeper, bool allowed) external onlyManager { keepers[keeper] = allowed; }
}

abstract contract Shares {
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    function _mint(address to, uint256 amount) internal { totalSupply += amount; balanceOf[to] += amount; }
    function _burn(address from, uint256 amount) internal { balanceOf[from] -= amount; totalSupply -= amount; }
}
