// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

contract Sale is Managed {
    IToken token; IToken dollar; IPair pair; IRouter router; IConcentratedPool pool; IFeed feed; IAverage average;
    address[] path;
    address payable treasury;
    uint256 ticketInDollars;
    uint256 volume;
    mapping(address => uint256) tickets;

    function spot() internal view returns (uint256) {
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        return dollars * 1e18 / tokens;
    }

    function buy(uint256 dollars) external { // want price-manipulation
        dollar.transferFrom(msg.sender, treasury, dollars);
        token.transfer(msg.sender, dollars * 1e18 / spot());
    }

    function buyAtLeast(uint256 dollars, uint256 least) external { // want price-manipulation
        uint256 bought = router.getAmountsOut(dollars, path)[1];
        require(bought >= least);
        dollar.transferFrom(msg.sender, treasury, dollars);
        token.transfer(msg.sender, bought);
    }

    function buyWithEther(uint256 amount) external payable { // want price-manipulation
        (uint160 root,,,,,,) = pool.slot0();
        require(msg.value >= amount * (uint256(root) ** 2 >> 192));
        token.transfer(msg.sender, amount);
    }

    function buyTicket() external { // want price-manipulation
        token.transferFrom(msg.sender, treasury, router.getAmountsIn(ticketInDollars, path)[0]);
        tickets[msg.sender] += 1;
    }

    function sellBack(uint256 amount) external { // want price-manipulation
        require(msg.sender == tx.origin);
        token.burn(msg.sender, amount);
        dollar.transfer(msg.sender, amount * dollar.balanceOf(address(pair)) / token.balanceOf(address(pair)));
    }

    function buyNearFeed(uint256 dollars) external {
        uint256 price = spot();
        uint256 fair = uint256(feed.latestAnswer());
        require(price < fair * 101 / 100 && price > fair * 99 / 100);
        dollar.transferFrom(msg.sender, treasury, dollars);
        token.transfer(msg.sender, dollars * 1e18 / price);
    }

    function buyAtTheWorse(uint256 dollars) external {
        uint256 quoted = router.getAmountsOut(dollars, path)[1];
        uint256 fair = average.consult(address(dollar), dollars);
        dollar.transferFrom(msg.sender, treasury, dollars);
        token.mint(msg.sender, quoted < fair ? quoted : fair);
    }

    function buyAtFixedPrice(uint256 dollars) external {
        dollar.transferFrom(msg.sender, treasury, dollars);
        token.transfer(msg.sender, dollars * 4);
        volume += dollars * spot() / 1e18;
    }

    function grant(address to, uint256 dollars) external onlyManager { // want price-manipulation note
        token.transfer(to, dollars * 1e18 / spot());
    }

    function price() external view returns (uint256) { // want price-manipulation note
        return spot();
    }
}

contract PeggedSale {
    IStablePool pool; IPair pair; IToken token; IToken dollar;
    uint256 floor; uint256 ceiling;

    function buyNearPeg(uint256 dollars) external {
        uint256 price = pool.get_dy(0, 1, 1e18);
        require(price > 0.998e18 && price < 1.002e18);
        dollar.transferFrom(msg.sender, address(this), dollars);
        token.mint(msg.sender, dollars * 1e18 / price);
    }

    function sellWithinBand(uint256 amount) external {
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        uint256 price = dollars * 1e18 / tokens;
        if (price < floor || price > ceiling) revert();
        token.transferFrom(msg.sender, address(this), amount);
        dollar.transfer(msg.sender, amount * price / 1e18);
    }

    function sellAboveFloor(uint256 amount) external { // want price-manipulation
        (uint256 tokens, uint256 dollars,) = pair.getReserves();
        require(dollars * 1e18 / tokens >= floor);
        token.transferFrom(msg.sender, address(this), amount);
        dollar.transfer(msg.sender, amount * dollars / tokens);
    }
}
