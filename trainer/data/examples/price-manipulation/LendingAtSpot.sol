// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

contract SpotLender {
    IToken loan; IToken security; IPair pair; IStablePool stable; IYieldVault vault; IFeed feed; IQuoter quoter;
    bytes route;
    mapping(address => uint256) collateral;
    mapping(address => uint256) debt;

    function worth(address user) internal view returns (uint256) {
        (uint256 reserve,,) = pair.getReserves();
        return 2 * reserve * collateral[user] / pair.totalSupply();
    }

    function borrow(uint256 amount) external { // want price-manipulation
        debt[msg.sender] += amount;
        require(debt[msg.sender] * 150 <= worth(msg.sender) * 100);
        loan.transfer(msg.sender, amount);
    }

    function withdraw(uint256 amount) external { // want price-manipulation
        collateral[msg.sender] -= amount;
        require(stable.calc_withdraw_one_coin(collateral[msg.sender], 0) >= 2 * debt[msg.sender]);
        security.transfer(msg.sender, amount);
    }

    function liquidate(address user) external { // want price-manipulation
        require(worth(user) < debt[user]);
        loan.transferFrom(msg.sender, address(this), debt[user]);
        security.transfer(msg.sender, collateral[user]);
        debt[user] = 0;
        collateral[user] = 0;
    }

    function seize(address user, uint256 repaid) external { // want price-manipulation
        uint256 seized = quoter.quoteExactInput(route, repaid) * 105 / 100;
        debt[user] -= repaid;
        collateral[user] -= seized;
        loan.transferFrom(msg.sender, address(this), repaid);
        security.transfer(msg.sender, seized);
    }

    function borrowAgainstShares(uint256 amount) external { // want price-manipulation
        uint256 value = vault.convertToAssets(collateral[msg.sender]) * uint256(feed.latestAnswer()) / 1e8;
        debt[msg.sender] += amount;
        require(debt[msg.sender] <= value * 8 / 10);
        loan.mint(msg.sender, amount);
    }
}

contract FairLender {
    IToken loan; IPair pair; IFeed feed0; IFeed feed1; IConcentratedPool pool;
    mapping(address => uint256) collateral;
    mapping(address => uint256) debt;

    function sqrt(uint256 x) internal pure returns (uint256 root) {
        root = x;
        for (uint256 next = x / 2 + 1; next < root; next = (x / next + next) / 2) root = next;
    }

    function fairPrice() public view returns (uint256) {
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves();
        return 2 * sqrt(reserve0 * reserve1) * sqrt(uint256(feed0.latestAnswer() * feed1.latestAnswer())) / pair.totalSupply();
    }

    function borrow(uint256 amount) external {
        debt[msg.sender] += amount;
        require(debt[msg.sender] * 2 <= collateral[msg.sender] * fairPrice());
        loan.transfer(msg.sender, amount);
    }

    function borrowAll() external {
        uint256 amount = collateral[msg.sender] * fairPrice() / 2 - debt[msg.sender];
        debt[msg.sender] += amount;
        loan.mint(msg.sender, amount);
    }

    function borrowWhenCalm(uint256 amount, uint32[] calldata ages) external {
        (uint160 root, int24 tick,,,,,) = pool.slot0();
        (int56[] memory sums,) = pool.observe(ages);
        int256 gap = tick - (sums[1] - sums[0]) / 1800;
        require(gap < 100 && gap > -100);
        debt[msg.sender] += amount;
        require(debt[msg.sender] * 2 <= collateral[msg.sender] * (uint256(root) ** 2 >> 192));
        loan.transfer(msg.sender, amount);
    }
}

contract PoolTokenLender {
    IPair pair; IRouter router; IFeed feed; IToken dollar; IToken token; IConcentratedPool pool;
    address[] path;
    mapping(address => uint256) pledged;
    mapping(address => uint256) debt;

    function worth(uint256 liquidity) internal view returns (uint256) {
        return 2 * liquidity * token.balanceOf(address(pair)) * uint256(feed.latestAnswer()) / pair.totalSupply();
    }

    function borrow(uint256 amount) external { // want price-manipulation
        require(debt[msg.sender] + amount <= worth(pledged[msg.sender]) * 2 / 3);
        debt[msg.sender] += amount;
        dollar.transfer(msg.sender, amount);
    }

    function liquidate(address account) external { // want price-manipulation
        require(worth(pledged[account]) < debt[account]);
        dollar.transferFrom(msg.sender, address(this), debt[account]);
        pair.transfer(msg.sender, pledged[account]);
        (debt[account], pledged[account]) = (0, 0);
    }

    function liquidateAtQuote(address account) external { // want price-manipulation
        require(router.getAmountsOut(pledged[account], path)[1] < debt[account] * 11 / 10);
        dollar.transferFrom(msg.sender, address(this), debt[account]);
        token.transfer(msg.sender, pledged[account]);
        (debt[account], pledged[account]) = (0, 0);
    }

    function release(uint256 amount) external { // want price-manipulation
        (uint160 root,,,,,,) = pool.slot0();
        pledged[msg.sender] -= amount;
        require(pledged[msg.sender] * root * root >> 192 >= debt[msg.sender]);
        token.transfer(msg.sender, amount);
    }
}
