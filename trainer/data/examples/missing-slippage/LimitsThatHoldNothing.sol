// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

// Limits and checks that leave a trade open, each beside one that does not.

interface IERC20 {
    function totalSupply() external view returns (uint256);
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function totalSupply() external view returns (uint256);
    function sync() external;
}

interface IRouter {
    function getAmountsOut(uint256 amountIn, address[] calldata path) external view returns (uint256[] memory);
    function swapExactTokensForTokens(uint256 amountIn, uint256 amountOutMin, address[] calldata path, address to, uint256 deadline) external returns (uint256[] memory);
}

abstract contract Coin {
    mapping(address => uint256) internal _balances;
    uint256 public totalSupply;
    address owner = msg.sender;
    IERC20 usdt;
    IRouter router;
    address pair;
    address[] path;

    function balanceOf(address who) public view returns (uint256) { return _balances[who]; }
    function transfer(address to, uint256 amount) external returns (bool) { _transfer(msg.sender, to, amount); return true; }
    function _transfer(address from, address to, uint256 amount) internal virtual { _move(from, to, amount); }
    function _move(address from, address to, uint256 amount) internal { _balances[from] -= amount; _balances[to] += amount; }
    function _mint(address to, uint256 amount) internal { totalSupply += amount; _balances[to] += amount; }
    function _burn(address from, uint256 amount) internal { _balances[from] -= amount; totalSupply -= amount; }
}

abstract contract Scheme {
    address owner = msg.sender;
    IERC20 usdt;
    IERC20 token;
    IRouter router;
    address pair;
    address[] path;
}

contract DustLimit is Scheme {
    function buyBack() external { router.swapExactTokensForTokens(usdt.balanceOf(address(this)), 100, path, address(0xdead), block.timestamp); } // want missing-slippage
}

contract CallersTolerance is Scheme {
    uint256 rate;
    function setRate(uint256 r) external { require(msg.sender == owner); rate = r; }
    function buyBack(uint256 toleranceBps) external {
        uint256 amount = usdt.balanceOf(address(this));
        router.swapExactTokensForTokens(amount, amount * rate / 1e18 * (10000 - toleranceBps) / 10000, path, address(this), block.timestamp); // want missing-slippage
    }
}

contract CappedPurchase is Scheme {
    uint256 maxBuy = 1e22;
    mapping(address => uint256) bought;
    function buy(uint256 amount) external {
        usdt.transferFrom(msg.sender, address(this), amount);
        uint256 got = router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp)[1]; // want missing-slippage
        require(got <= maxBuy, "too much");
        bought[msg.sender] += got;
    }
}

contract CappedTolerance is Scheme {
    uint256 rate;
    function setRate(uint256 r) external { require(msg.sender == owner); rate = r; }
    function buyBack(uint256 toleranceBps) external {
        require(toleranceBps <= 100);
        uint256 amount = usdt.balanceOf(address(this));
        router.swapExactTokensForTokens(amount, amount * rate / 1e18 * (10000 - toleranceBps) / 10000, path, address(this), block.timestamp);
    }
}

contract FlooredPurchase is Scheme {
    mapping(address => uint256) bought;
    function buy(uint256 amount, uint256 least) external {
        usdt.transferFrom(msg.sender, address(this), amount);
        uint256 got = router.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp)[1];
        require(got >= least, "too little");
        bought[msg.sender] += got;
    }
}
