// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

// The token's own side of its pool is an entry in its own books.
contract RedeemableToken is Shares {
    IToken dollar;
    address market;
    mapping(address => uint256) power;
    uint256 perPower;

    function price() internal view returns (uint256) {
        if (balanceOf[market] == 0) return 0;
        return dollar.balanceOf(market) * 1e18 / balanceOf[market];
    }

    function redeem(uint256 amount) external { // want price-manipulation
        _burn(msg.sender, amount);
        dollar.transfer(msg.sender, amount * price() / 1e18);
    }

    function burnForPower(uint256 amount) external { // want price-manipulation
        _burn(msg.sender, amount);
        power[msg.sender] += amount * price() / 1e18;
    }

    function claim() external {
        uint256 due = power[msg.sender] * perPower;
        power[msg.sender] = 0;
        _mint(msg.sender, due);
    }
}

contract LiquidityRewardToken is Shares {
    IPair mainPair;
    mapping(address => uint256) lastClaim;

    function claimForLiquidity() external { // want price-manipulation
        uint256 pooled = balanceOf[address(mainPair)] * mainPair.balanceOf(msg.sender) / mainPair.totalSupply();
        uint256 due = pooled * (block.timestamp - lastClaim[msg.sender]) / 100 days;
        lastClaim[msg.sender] = block.timestamp;
        _mint(msg.sender, due);
    }

    function sell(uint256 amount) external {
        require(amount <= balanceOf[address(mainPair)] / 100);
        balanceOf[msg.sender] -= amount;
        balanceOf[address(mainPair)] += amount;
    }
}

contract CashbackToken is Shares {
    IRouter router; IToken dollar;
    address pair; address fund;
    address[] path;
    mapping(address => address) inviter;
    uint256 feeAbove;

    function move(address from, address to, uint256 amount) internal {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }

    function transfer(address to, uint256 amount) external returns (bool) { // want price-manipulation
        if (to == address(0xdead)) {
            uint256 worth = router.getAmountsOut(amount, path)[1];
            dollar.transfer(msg.sender, worth);
        }
        move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) { // want price-manipulation
        if (from == pair) move(fund, inviter[to], router.getAmountsIn(10e18, path)[0]);
        move(from, to, amount);
        return true;
    }

    receive() external payable { // want price-manipulation
        move(address(this), msg.sender, router.getAmountsOut(msg.value, path)[1]);
    }
}

contract ImpactFeeToken is Shares {
    IPair pair;

    function transfer(address to, uint256 amount) external returns (bool) {
        (uint256 tokens,,) = pair.getReserves();
        uint256 fee = to == address(pair) ? amount * amount / (tokens + amount) : 0;
        balanceOf[msg.sender] -= amount;
        balanceOf[address(this)] += fee;
        balanceOf[to] += amount - fee;
        return true;
    }
}

// A transfer to the token itself is how a member claims or invests.
contract PlanToken is Shares {
    IRouter router; IPair pair;
    address[] path;
    mapping(address => uint256) owed;
    mapping(address => uint256) invested;

    function transfer(address to, uint256 amount) external returns (bool) { // want price-manipulation
        if (to == address(this)) {
            uint256 due = router.getAmountsOut(owed[msg.sender], path)[1];
            owed[msg.sender] = 0;
            balanceOf[address(this)] -= due;
            balanceOf[msg.sender] += due;
        }
        if (to == address(pair)) router.swapExactTokensForTokens(balanceOf[address(this)] / 100, 0, path, address(0xdead), block.timestamp);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) { // want price-manipulation
        if (to == address(0xdead)) {
            (uint256 tokens, uint256 dollars,) = pair.getReserves();
            invested[from] += amount * dollars / tokens;
        }
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        return true;
    }

    function accrue() external { owed[msg.sender] += invested[msg.sender] / 100; }

    function collect() external {
        _mint(msg.sender, owed[msg.sender]);
        owed[msg.sender] = 0;
    }
}
