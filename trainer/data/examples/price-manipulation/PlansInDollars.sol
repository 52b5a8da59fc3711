// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

interface ICashier {
    function serve(address token, address to, uint256 amount) external;
    function enrol(address member, uint256 worth) external;
    function mintPass(address to, uint256 worth) external;
    function noteVolume(uint256 worth) external;
}

// Members' claims are kept in dollars, and turned into tokens or liquidity at the pool's present price.
contract DollarPlan is Managed {
    IToken token; IToken dollar; IPair pair; IRouter router; ICashier cashier; IFeed feed;
    address reserve;
    address[] path;
    mapping(address => uint256) owed;
    mapping(address => uint256) quota;
    mapping(address => address) sponsor;
    mapping(address => uint256) volume;

    function price() internal view returns (uint256) {
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        return dollars * 1e18 / tokens;
    }

    function setSponsor(address account) external { sponsor[msg.sender] = account; }

    function draw(uint256 dollars) external { // want price-manipulation
        owed[msg.sender] -= dollars;
        cashier.serve(address(token), msg.sender, dollars * 1e18 / price());
    }

    function drawWithFloor(uint256 dollars) external { // want price-manipulation
        owed[msg.sender] -= dollars;
        uint256 rate = price();
        token.transfer(msg.sender, dollars * 1e18 / (rate < 1e15 ? 1e15 : rate));
    }

    function drawFromPool(uint256 dollars) external { // want price-manipulation
        owed[msg.sender] -= dollars;
        (, uint256 pooled,) = pair.getReserves();
        uint256 liquidity = dollars * pair.totalSupply() / (2 * pooled);
        router.removeLiquidity(address(token), address(dollar), liquidity, 0, 0, msg.sender, block.timestamp);
    }

    function drawThroughPool(uint256 dollars) external { // want price-manipulation
        owed[msg.sender] -= dollars;
        uint256 liquidity = dollars * pair.totalSupply() / dollar.balanceOf(address(pair));
        (, uint256 got) = router.removeLiquidity(address(token), address(dollar), liquidity, 0, 0, address(this), block.timestamp);
        dollar.transfer(msg.sender, got);
    }

    function enrol(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, reserve, amount);
        cashier.enrol(msg.sender, router.getAmountsOut(amount, path)[1]);
    }

    function buyPass(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, reserve, amount);
        cashier.mintPass(msg.sender, amount * price() / 1e18);
    }

    function buyStandardPass() external { // want price-manipulation
        token.transferFrom(msg.sender, reserve, router.getAmountsIn(500e18, path)[0]);
        cashier.mintPass(msg.sender, 500e18);
    }

    function burnForQuota(uint256 amount) external { // want price-manipulation
        token.transferFrom(msg.sender, address(0xdead), amount);
        quota[msg.sender] += 3 * amount * price() / 1e18;
    }

    function spendQuota(uint256 dollars) external {
        quota[msg.sender] -= dollars;
        dollar.transfer(msg.sender, dollars);
    }

    function invest(uint256 dollars) external { // want price-manipulation
        dollar.transferFrom(msg.sender, address(this), dollars);
        router.swapExactTokensForTokens(dollars / 2, 0, path, address(this), block.timestamp);
        token.transferFrom(reserve, sponsor[msg.sender], dollars * 1e17 / price());
    }

    function sellUpToLimit(uint256 amount) external { // want price-manipulation
        uint256 worth = amount * price() / 1e18;
        require(worth <= 1000 * uint256(feed.latestAnswer()));
        token.transferFrom(msg.sender, reserve, amount);
        dollar.transfer(msg.sender, worth);
    }

    function donate(uint256 amount) external {
        token.transferFrom(msg.sender, reserve, amount);
        volume[msg.sender] += amount * price() / 1e18;
        cashier.noteVolume(amount * price() / 1e18);
    }
}
