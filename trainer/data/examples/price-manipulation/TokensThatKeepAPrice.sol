// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

// Tokens that price themselves by their own holdings, and schemes that store a pool's price for later.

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

contract LossRefund is Coin {
    mapping(address => uint256) cost;
    function _transfer(address from, address to, uint256 amount) internal override {
        if (from == pair) cost[to] += amount * usdt.balanceOf(pair) / _balances[pair]; // want price-manipulation
        _move(from, to, amount);
    }
    function refund() external { uint256 c = cost[msg.sender]; cost[msg.sender] = 0; usdt.transfer(msg.sender, c / 10); }
}

contract DailyPrice is Scheme {
    mapping(uint256 => uint256) dayPrice;
    mapping(address => uint256) owed;
    function join(uint256 amount) external { usdt.transferFrom(msg.sender, owner, amount); owed[msg.sender] += amount * 2; }
    function poke() public { dayPrice[block.timestamp / 1 days] = router.getAmountsOut(1e18, path)[1]; } // want price-manipulation
    function claim() external { uint256 due = owed[msg.sender]; owed[msg.sender] = 0; token.transfer(msg.sender, due * 1e18 / dayPrice[block.timestamp / 1 days]); }
}

contract HighWater is Scheme {
    uint256 highest;
    function refresh() public { uint256 p = router.getAmountsOut(1e18, path)[1]; if (p > highest) highest = p; } // want price-manipulation
    function redeem(uint256 amount) external { token.transferFrom(msg.sender, address(this), amount); usdt.transfer(msg.sender, amount * highest / 1e18); }
}

// What is bought stays with the contract, so a purchase adds to the reserve and not to the tokens that share it.
contract PriceOverCirculation is Coin {
    uint256 public price = 1e18;
    mapping(address => uint256) bought;
    function buy(uint256 paid) external {
        usdt.transferFrom(msg.sender, address(this), paid);
        bought[msg.sender] += paid;
        _mint(address(this), paid * 1e18 / price);
        price = usdt.balanceOf(address(this)) * 1e18 / (totalSupply - _balances[address(this)]); // want price-manipulation
    }
    function sell(uint256 amount) external {
        _burn(msg.sender, amount);
        usdt.transfer(msg.sender, amount * price / 1e18);
    }
}

contract BuysBackAtItsRatio is Coin {
    function sell(uint256 amount) external {
        uint256 due = amount * usdt.balanceOf(address(this)) / _balances[address(this)]; // want price-manipulation
        _move(msg.sender, address(this), amount);
        usdt.transfer(msg.sender, due);
    }
}

// Each token is a share of the reserve.
contract RedeemsInProportion is Coin {
    function redeem(uint256 amount) external {
        uint256 due = amount * usdt.balanceOf(address(this)) / (totalSupply - _balances[address(this)]);
        _burn(msg.sender, amount);
        usdt.transfer(msg.sender, due);
    }
}
