// SPDX-License-Identifier: MIT
// Accrual, locks and deadlines, where a shift of seconds gains nobody anything, as Solidity 0.6 has them.
pragma solidity ^0.6.12;

contract Membership {
    mapping(address => uint256) private until;
    mapping(address => string) public posts;

    function subscribe() external payable {
        require(msg.value == 0.01 ether);
        until[msg.sender] = block.timestamp + 30 days;
    }

    function post(string calldata text) external {
        require(block.timestamp < until[msg.sender], "lapsed");
        posts[msg.sender] = text;
    }

    function active(address who) external view returns (bool) {
        return block.timestamp < until[who] ? true : false;
    }
}

contract Auction {
    struct Lot {
        address payable seller;
        address payable leader;
        uint256 bid;
        uint256 ends;
    }
    mapping(uint256 => Lot) public lots;
    mapping(address => uint256) public refunds;
    event Cancelled(uint256 id, uint256 at);

    function list(uint256 id, uint256 span) external {
        require(lots[id].seller == address(0) && span <= 30 days);
        lots[id] = Lot(msg.sender, address(0), 0, now + span);
    }

    function listUntil(uint256 id, uint256 ends) external {
        require(lots[id].seller == address(0) && ends > now);
        lots[id] = Lot(msg.sender, address(0), 0, ends);
    }

    function bid(uint256 id) external payable {
        _checkOpen(lots[id]);
        _lead(lots[id]);
    }

    function outbid(uint256 id) external payable {
        Lot storage lot = lots[id];
        _checkOpen(lot);
        _lead(lot);
        lot.ends = now + 15 minutes;
    }

    function cancel(uint256 id) external {
        require(msg.sender == lots[id].seller && lots[id].bid == 0);
        delete lots[id];
        emit Cancelled(id, now);
    }

    function settle(uint256 id) external {
        Lot memory lot = lots[id];
        bool over = now >= lot.ends;
        require(over, "running");
        delete lots[id];
        lot.seller.transfer(lot.bid);
    }

    function settleAll(uint256[] calldata ids) external {
        for (uint256 i; i < ids.length; i++) {
            Lot memory lot = lots[ids[i]];
            if (now < lot.ends) continue;
            delete lots[ids[i]];
            lot.seller.transfer(lot.bid);
        }
    }

    function remaining(uint256 id) external view returns (uint256) {
        return now >= lots[id].ends ? 0 : lots[id].ends - now;
    }

    function _checkOpen(Lot storage lot) private view {
        if (now >= lot.ends) revert("ended");
    }

    function _lead(Lot storage lot) private {
        require(msg.value > lot.bid);
        refunds[lot.leader] += lot.bid;
        lot.leader = msg.sender;
        lot.bid = msg.value;
    }
}
